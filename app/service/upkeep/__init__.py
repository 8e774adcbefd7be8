"""Keeping the service going: the sweep over due games, housekeeping and health."""
