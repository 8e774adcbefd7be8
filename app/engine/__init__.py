"""What all games share: turns, piles, the log and its replay. Pure, and standard library only."""
