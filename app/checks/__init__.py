"""The checks that every game must pass, for `turnpost check-game` and the project's own tests."""
