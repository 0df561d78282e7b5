"""The background worker, and the health of the site."""
