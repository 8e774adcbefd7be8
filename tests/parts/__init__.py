"""Real servers and a real browser for tests, as pytest plugins that start their own."""
