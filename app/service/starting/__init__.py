"""From a game master's wish to a game that has started."""
