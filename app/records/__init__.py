"""Game records: a whole game in one JSON file, which replays with no database."""
