"""The one way in which a game is changed: collect the changes, then store them together."""
