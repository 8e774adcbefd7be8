"""The computer players of Evolution."""
