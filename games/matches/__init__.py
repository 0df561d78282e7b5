"""Challenges, play, clocks and all that passes between two players. Others hear of it through `happenings`."""
