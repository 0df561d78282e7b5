"""The admin's front page: live matches, overdue work, failing mail and the set-up, each for those who may see it."""

from dataclasses import dataclass
from itertools import dropwhile
from typing import Any

from django.conf import settings
from django.db.models import IntegerField, QuerySet, Subquery
from django.http import HttpRequest
from django.template.defaultfilters import filesizeformat
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.admin import setup_checks, words
from games.admin.base import actor_of
from games.admin.links import link_to
from games.admin.matches import GRACE, listed_matches, overdue
from games.admin.reports import visible_reports
from games.balance import weeks
from games.jobs.backups import folder
from games.matches.timing import outages
from games.models import Delivery, Mail, Match, Vacation, Week
from games.models.notices import FAILING
from games.notices.outbox import overdue as overdue_messages
from games.staff import conduct, outbox

MOST_COUNTED = 1000
ROWS_SHOWN = 8


@dataclass(frozen=True)
class Figure:
    label: str
    count: int
    url: str = ""
    is_trouble: bool = True

    @property
    def number(self) -> str:
        return f"{MOST_COUNTED:,}+" if self.count > MOST_COUNTED else f"{self.count:,}"


def overview_for(request: HttpRequest) -> dict[str, Any]:
    actor, up_until = actor_of(request), outages.up_until()
    figures: list[Figure] = []
    overview = {
        "figures": figures,
        "worker_is_down": up_until is None or up_until < timezone.now() - GRACE,
        "up_until": words.when(up_until),
    }
    if actor.is_superuser:
        faults = sum(bool(found.remedy) for found in setup_checks.findings(request).values())
        figures.append(Figure("Faults in the set-up", faults, reverse("admin:setup")))
        overview["last_backup"] = _last_backup()
    if actor.has_perm("games.view_match"):
        figures += _match_figures(actor)
        overview["weeks"] = _weeks()
        newest = listed_matches().filter(status=Match.Status.PLAYING).order_by("-created_at", "-id")[:ROWS_SHOWN]
        overview["live"] = [(link_to(match, words.pairing_of(match)), words.standing_of(match)) for match in newest]
    if actor.has_perm("games.view_report"):
        figures.append(_figure("Open reports", visible_reports(actor).filter(closed_at=None), "report", "state=open"))
    if actor.has_perm("games.view_mail"):
        figures += _queue_figures(actor, Mail, "mail", is_trouble=True)
        # A player's own broken webhook is no trouble of the site's.
        figures += _queue_figures(actor, Delivery, "push and webhooks", is_trouble=False)
        failing = outbox.in_plain_sight(actor).filter(FAILING).defer("content").order_by("-pk")[:ROWS_SHOWN]
        overview["failing"] = [(link_to(mail), mail.note) for mail in failing]
    return overview


def _weeks() -> list[tuple[Week, list[tuple[str, str]]]]:
    """The newest first, back to the first with any play. Each count has the width of its bar."""
    latest = weeks.latest()
    # A new site shows its first week, even with nothing in it yet.
    shown = list(dropwhile(lambda week: not (week.matches or week.players), latest)) or latest[-1:]
    most = {name: max([1, *(getattr(week, name) for week in shown)]) for name in ("matches", "players")}
    return [
        (week, [(f"{getattr(week, name):,}", f"{getattr(week, name) / top:.1%}") for name, top in most.items()])
        for week in reversed(shown)
    ]


def _last_backup() -> str:
    if not settings.BACKUPS:
        return "Automatic backups are turned off."
    if not (last := folder.newest()):
        return "There is no backup yet."
    return f"Last backup: {words.when(last.made_at)}, {filesizeformat(last.size)}, checked."


def _queue_figures(actor: User, queue: type[outbox.Message], what: str, *, is_trouble: bool) -> list[Figure]:
    """What is in the fog has a list of its own, and so a figure of its own."""
    model, plain = queue.__name__.lower(), outbox.in_plain_sight(actor, queue)
    fogged = outbox.within_reach(actor, queue).filter(FAILING, outbox.IN_THE_FOG)
    fog_url = f"{reverse(f'admin:games_{model}_fog')}?state=failing" if actor.has_perm(conduct.SEE_THROUGH_FOG) else ""
    late = overdue_messages(queue, GRACE)
    counts = (_Count(_capped(rows)) for rows in (plain.filter(late), plain.filter(FAILING), fogged))
    waiting, failing, hidden = User.objects.values_list(*counts).get(pk=actor.pk)
    return [
        Figure(f"Overdue {what}", waiting, _list_url(model, "state=overdue")),
        Figure(f"Failing {what}", failing, _list_url(model, "state=failing"), is_trouble),
        Figure(f"Failing {what} of live matches", hidden, fog_url, is_trouble),
    ]


def _match_figures(actor: User) -> list[Figure]:
    late = timezone.now() - GRACE
    live = _count(Match.objects.filter(status=Match.Status.PLAYING))
    waiting_on_computer = Match.objects.filter(computer_due__lt=late).exclude(
        pk__in=conduct.live_seats(actor).values("match")
    )
    return [
        Figure("Live matches", live, _list_url("match", "status=playing"), is_trouble=False),
        _figure("Overdue deadlines", Match.objects.filter(overdue()), "match", "status=overdue"),
        Figure("Overdue computer turns", _count(waiting_on_computer)),
        Figure("Overrun vacations", _count(Vacation.objects.filter(active=True, ends_at__lt=late))),
    ]


def _figure(label: str, rows: QuerySet[Any], model: str, query: str) -> Figure:
    return Figure(label, _count(rows), _list_url(model, query))


def _list_url(model: str, query: str) -> str:
    return f"{reverse(f'admin:games_{model}_changelist')}?{query}"


def _count(rows: QuerySet[Any]) -> int:
    return _capped(rows).count()


def _capped(rows: QuerySet[Any]) -> QuerySet[Any, Any]:
    return rows.values("pk")[: MOST_COUNTED + 1]


class _Count(Subquery):
    """A count as a column, so that one query fetches several."""

    template = "(SELECT COUNT(*) FROM (%(subquery)s) counted)"
    output_field = IntegerField()
