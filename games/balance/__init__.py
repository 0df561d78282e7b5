"""How the rules work out in real and in simulated matches, kept as sums that name nobody."""
