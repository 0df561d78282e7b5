"""Clubs: who belongs to one, and the accounts and login cards that its leader makes."""
