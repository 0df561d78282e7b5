"""Links as people pass them on and open them."""

import re
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls.converters import StringConverter

# What sticks to a link that is copied out of a sentence, such as closing quotes and spaces of no width.
STUCK_ON = ".,;:!?)]}>*'\" \t\r\n\u00a0\u200b\u200e\u2019\u201d\u00bb\u2026\u3002"
INVITATION_COOKIE = "invitation"
INVITATION_KEPT_FOR = timedelta(days=1)


class UntidyPath(StringConverter):
    """A path with punctuation stuck to its end. Profiles are left out, because a name may end in a full stop."""

    regex = rf"(?!api/|players/[^/]+$).*[{re.escape(STUCK_ON)}]"


def remember_invitation(response: HttpResponse, match_id: str) -> None:
    """Lets the rules and the tutorial lead an invited visitor back to the invitation."""
    response.set_signed_cookie(
        INVITATION_COOKIE,
        match_id,
        max_age=INVITATION_KEPT_FOR,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def forget_invitation(response: HttpResponse) -> None:
    response.delete_cookie(INVITATION_COOKIE, samesite="Lax")


def remembered_invitation(request: HttpRequest) -> str | None:
    return request.get_signed_cookie(INVITATION_COOKIE, default=None)
