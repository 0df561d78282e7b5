"""A tournament's terms, points and results, in words."""

from django import template

from games.display import clocks, tournaments
from games.models import Tournament
from games.templatetags.page_words import unbroken

register = template.Library()
register.filter("points", tournaments.points_in_figures)


@register.filter
def score(result: str) -> str:
    return tournaments.SCORES[result]


@register.filter
def cause(key: str) -> str:
    return str(tournaments.CAUSES[key])


@register.filter
def system(tournament: Tournament) -> str:
    return str(tournaments.SYSTEMS[tournament.system])


@register.filter
def clock(tournament: Tournament) -> str:
    return unbroken(clocks.terms(tournament.clock))
