"""The owner's own words, on any page."""

import hashlib

from django import template
from django.http import HttpRequest
from django.utils.safestring import mark_safe
from markdown_it import MarkdownIt

from games.display import sanctions
from games.models import SiteText

register = template.Library()
register.filter("suspension", sanctions.suspension_of)
DISMISSED_COOKIE = "dismissed_banner"
# This preset escapes HTML, and makes no link of a script. A picture would tell its host of every reader.
_markdown = MarkdownIt("js-default", {"breaks": True}).disable("image")


@register.filter
def markdown(typed: str) -> str:
    """Its headings go down a level, because the page has its own title."""
    tokens = _markdown.parse(typed)
    for token in tokens:
        if token.type.startswith("heading_"):
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
    return mark_safe(str(_markdown.renderer.render(tokens, _markdown.options, {})))


@register.simple_tag
def announcement(request: HttpRequest | str) -> dict[str, str] | None:
    """Today's banner, unless this browser has dismissed it. A page may be drawn with no request."""
    if isinstance(request, str) or not (text := SiteText.banner_now()):
        return None
    mark = hashlib.sha256(text.encode()).hexdigest()[:12]
    is_dismissed = request.COOKIES.get(DISMISSED_COOKIE) == mark
    return None if is_dismissed else {"mark": mark, "html": mark_safe(_markdown.renderInline(text))}
