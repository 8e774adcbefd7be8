"""A game's own pages."""
