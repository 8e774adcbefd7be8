"""Reading what a player writes in their own words, against the moves that are open to them."""
