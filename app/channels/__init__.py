"""Telling people outside mail: chat services, ntfy and calendars. Only what is public."""
