"""A league's public page, and the forms of its game masters."""
