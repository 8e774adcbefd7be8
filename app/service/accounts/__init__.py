"""People: signing in, their details, their games and their data."""
