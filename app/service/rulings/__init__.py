"""What a game master can do to a game. Each ruling is a public entry, with a reason."""
