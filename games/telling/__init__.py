"""Words and pictures for what the engine knows, each worded or drawn once."""
