"""Tournaments. docs/tournaments.md states their rules.

Locks are taken in one order: the tournament, a match, that match's pairing. So a match that ends only writes its own
result, and the worker does what follows from it.
"""
