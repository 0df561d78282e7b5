"""The judge: a fast estimate of the chance of winning, with the fog lifted. It is learnt from self-play."""
