"""The one way in which a game's log is read and written."""
