"""Leagues: their members, rounds, points and standings."""
