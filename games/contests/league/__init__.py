"""The site's league, and each club's. docs/league.md states their rules.

A league is a `Tournament`, and takes its locks in the same order.
"""
