"""The outbox, and mail that comes back."""
