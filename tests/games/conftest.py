# The example game's tests need it listed, as `test_adding_a_game.py` does in a copy of the project.
collect_ignore = ["example"]
