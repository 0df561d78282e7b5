"""How often one player or one address may do each thing."""

from config.plumbing import environment

_LIMITED = environment.switch("STF_RATE_LIMITS", True)
# Each limit is (how many, in how many seconds).
RATE_LIMITS = (
    {
        "API calls": (6000, 60),
        # A plain page counts as 1. A slower route declares a higher cost with `games.costs.costs`.
        "pages": (150, 5),
        "refreshes": (90, 5),
        "failed API logins": (300, 60),
        # Enough for several classes behind one router.
        "new guests": (200, 3600),
        "forms kept for a login": (100, 3600),
        "lobby sockets": (600, 60),
        "challenges": (120, 60),
        # Practice copies a match's history when it starts from a turn, and again when a turn is taken back.
        "copied actions": (20_000, 60),
        "copied actions that stay": (50_000, 86400),
        "new tournaments": (30, 3600),
        "new bots": (10, 86400),
        "changes of entry": (60, 60),
        "accounts made by a club": (1000, 86400),
        "wrong card codes of a browser": (10, 300),
        "wrong card codes of a network": (300, 600),
        "tries of a parent's PIN": (10, 3 * 3600),
        "reviews": (30, 3600),
        "hints": (30, 60),
        "follows": (60, 60),
        "orders": (120, 60),
        "chat lines": (30, 60),
        "new addresses": (60, 3600),
        "test notices": (20, 600),
        "reports": (10, 3600),
        "downloads of your data": (10, 3600),
    }
    if _LIMITED
    else {}
)
