"""The computer players of Dam."""
