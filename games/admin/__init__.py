"""The admin: reviewing matches and running the site."""
