"""What a player should hear of, and when.

`triggers` makes a notice. `inbox` shows it on the site, `mail` and `deliveries` carry it further, and `frames` tells
open pages to look.
"""
