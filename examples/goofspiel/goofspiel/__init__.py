"""Goofspiel, a game of sealed bids, for Turnpost."""
