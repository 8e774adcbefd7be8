"""Creating a game, and filling its seats."""
