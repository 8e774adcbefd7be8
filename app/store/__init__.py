"""Tables and queries. It knows no rules."""
