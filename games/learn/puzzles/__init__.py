"""Puzzles: one turn from a simulated match, with an answer that follows from what the player knows."""
