"""How often one player or one address may do each thing."""

from config.settings import environment

_LIMITED = environment.switch("STF_RATE_LIMITS", True)
# How many, in how many seconds.
RATE_LIMITS = (
    {
        "API calls": (6000, 60),
        "pages": (3000, 60),
        "replays": (60, 60),
        "failed API logins": (300, 60),
        "challenges": (120, 60),
        "chat lines": (30, 60),
        "reports": (10, 3600),
        "downloads of your data": (10, 3600),
    }
    if _LIMITED
    else {}
)
