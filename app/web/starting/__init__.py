"""Creating a game, and taking a seat."""
