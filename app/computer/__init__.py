"""Asking a game's computer players for their moves."""
