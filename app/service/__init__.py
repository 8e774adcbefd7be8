"""What people do with Turnpost, whichever way they come in."""
