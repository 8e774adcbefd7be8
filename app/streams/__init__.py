"""Server-sent events, for programs and for waiting pages."""
