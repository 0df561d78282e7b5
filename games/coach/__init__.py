"""The coach: reviews of finished matches, and hints in practice. It thinks as Master does."""

# A stored review of any other version is made again. Raise this whenever the judge or the figures change.
REVIEW_VERSION = 5
