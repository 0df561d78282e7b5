"""What is left of a match to study: its record, its replay and its dice."""
