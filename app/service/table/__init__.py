"""Looking at a game, and playing it."""
