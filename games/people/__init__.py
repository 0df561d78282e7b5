"""Players as people: their profiles, their complaints about each other, and their own data."""
