"""Commands for those who work on Turnpost; none of them ships."""
