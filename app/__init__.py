"""Turnpost: card games by mail."""
