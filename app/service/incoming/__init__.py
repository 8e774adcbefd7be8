"""Mail that comes in: replies with moves, and bounces."""
