"""What ranks players against each other."""
