"""The Hard level: probability maps of the unseen, and simulated futures for each plan."""
