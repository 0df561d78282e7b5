"""The dates, names, short phrases and QR codes that several pages share."""

import re
from datetime import UTC, datetime, timedelta, tzinfo

import segno
from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils import dateformat
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from accounts.models import User
from accounts.preferences import zone_of_reader
from games import policy
from games.display import Text, clocks, endings, rule_sets
from games.display.spans import span
from games.matches.listing import is_waiting_on
from games.matches.timing.clocks import time_left
from games.models import Match, Seat
from games.models.players import shown_rating
from games.models.terms import Terms

register = template.Library()
register.filter("time_left", time_left)
register.filter("rating", shown_rating)
register.filter("differences", rule_sets.differences_of)
register.filter("other_rules", rule_sets.label_of)
register.filter("waits_on_him", is_waiting_on)
register.filter("result", endings.label)

# The formats are translated messages, so a language that lacks one falls back to the English pattern.
DATE_FORMATS = {
    # Translators: these are patterns for Django's "date" filter. This one gives "March 2027".
    "month": pgettext_lazy("date format", "F Y"),
    "date": pgettext_lazy("date format", "j M Y"),
    "long_date": pgettext_lazy("date format", "j F Y"),
    "date_time": pgettext_lazy("date format", "j M Y, H:i"),
    "date_time_zone": pgettext_lazy("date format", "j M Y, H:i T"),
    "deadline": pgettext_lazy("date format", "j M, H:i T"),
    "weekday_deadline": pgettext_lazy("date format", "l j M, H:i T"),
}
SIDE_NAMES = {"red": gettext_lazy("Red"), "blue": gettext_lazy("Blue")}
WOODS = {
    "small": gettext_lazy("Small wood"),
    "standard": gettext_lazy("Standard wood"),
    "large": gettext_lazy("Large wood"),
}
RATED = {
    "small": gettext_lazy("Rated, on a small field."),
    "standard": gettext_lazy("Rated, on a standard field."),
    "large": gettext_lazy("Rated, on a large field."),
}
CASUAL = {
    "small": gettext_lazy("Casual, on a small field."),
    "standard": gettext_lazy("Casual, on a standard field."),
    "large": gettext_lazy("Casual, on a large field."),
}
# The pages that share a row of tabs. The first is where the header's or the footer's link leads.
SECTIONS = {
    "play": {
        "/lobby/": gettext_lazy("Lobby"),
        "/league/": gettext_lazy("League"),
        "/tournaments/": gettext_lazy("Tournaments"),
        "/leaderboard/": gettext_lazy("Leaderboard"),
    },
    "learn": {
        "/rules/": gettext_lazy("Rules"),
        "/tutorial/": gettext_lazy("Tutorial"),
        "/puzzles/": gettext_lazy("Puzzles"),
    },
    "about": {
        "/about/": gettext_lazy("About"),
        "/conduct/": gettext_lazy("Fair play"),
        "/privacy/": gettext_lazy("Privacy"),
    },
}


@register.filter
def section(path: str) -> str:
    return next((name for name, pages in SECTIONS.items() if str(path).startswith(tuple(pages))), "")


@register.filter
def tabs(path: str) -> list[tuple[str, object]]:
    """The pages of a section, if this is one of them."""
    return next((list(pages.items()) for pages in SECTIONS.values() if path in pages), [])


@register.filter(expects_localtime=True)
def when(moment: datetime | None, format_name: str) -> str:
    return dateformat.format(moment, str(DATE_FORMATS[format_name])) if moment else ""


@register.filter
def readers_zone(request: HttpRequest | str) -> tzinfo:
    """The reader's time zone. An error page may be rendered with no request, and the template then passes ""."""
    return UTC if isinstance(request, str) else zone_of_reader(request)


@register.filter
def side_name(side: str) -> str:
    return str(SIDE_NAMES[side])


@register.filter
def wood(size: str) -> str:
    return str(WOODS[size])


@register.filter
def measures(size: tuple[int, int]) -> str:
    return "\N{NO-BREAK SPACE}\N{MULTIPLICATION SIGN}\N{NO-BREAK SPACE}".join(map(str, size))


@register.filter
def stakes_and_size(match: Match) -> str:
    return str((RATED if match.rated else CASUAL)[match.size])


@register.filter
def unbroken(text: Text) -> str:
    """Keeps each number on one line with its unit. It is for HTML alone: plain text and the API keep plain spaces."""
    return mark_safe(re.sub(r"\b(\d+) (?=[^\W\d])", "\\1\N{NO-BREAK SPACE}", conditional_escape(text)))


@register.filter("span")
def unbroken_span(length: timedelta) -> str:
    return unbroken(span(length))


@register.filter
def clock_terms(match: Match | Terms) -> str:
    return unbroken(clocks.terms(match.clock))


@register.filter
def who_plays(match: Match) -> str:
    return gettext("%(red)s against %(blue)s") % {side: seat.shown_name for side, seat in match.sides.items()}


@register.filter
def bot_badge(player: User | None) -> str:
    return format_html(' <span class="badge bot">{}</span>', gettext("Bot")) if policy.labels_of(player)["bot"] else ""


@register.filter
def badged_name(seat: Seat) -> str:
    return format_html("{}{}", seat.shown_name, bot_badge(seat.player))


@register.filter
def has_public_profile(player: User) -> bool:
    return policy.can(player, "have_profile") and policy.can(player, "be_public")


@register.filter
def player_link(seat: Seat) -> str:
    """The seat's name, linked to the player's profile if anyone can open it."""
    if seat.player is None or not has_public_profile(seat.player) or seat.match.same_device:
        return seat.shown_name
    profile = reverse("profile", args=[seat.player.username])
    return format_html('<a href="{}"><bdi>{}</bdi></a>{}', profile, seat.name, bot_badge(seat.player))


@register.filter
def version(seat: Seat) -> int:
    return seat.match.version_of(seat.colour)


@register.filter
def is_urgent(seat: Seat) -> bool:
    """The player's own clock is running, with under a fifth of it left."""
    match = seat.match
    return match.to_move == seat.side and time_left(match).total_seconds() < (match.clock_seconds or 0) / 5


@register.filter
def qr_code(url: str) -> str:
    """An inline SVG, dark on white in both themes, because not every camera reads an inverted code."""
    svg = segno.make_qr(url).svg_inline(omitsize=True, dark="#2f2a1f", light="#fff", svgclass=None, lineclass=None)
    return mark_safe(svg)
