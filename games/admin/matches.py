"""Finding and reviewing matches."""

from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils import timezone
from django.utils.html import format_html

from games import policy
from games.admin import review, search, words
from games.admin.base import ReadOnlyAdmin, actor_of
from games.admin.links import link_to, url_of
from games.admin.lists import Choices, choice_filter
from games.admin.match_acts import MATCH_ACTS
from games.admin.reports import visible_reports
from games.admin.time_for_all import add_time_view
from games.display import endings
from games.engine import SIDES, SIZES
from games.errors import Refusal
from games.matches import reading
from games.models import Match, Seat
from games.models.results import ALL_REASONS
from games.models.terms import CLOCKS, MatchKind
from games.staff import conduct
from games.study import dice_log

# A match is overdue only after this long, although the worker normally enforces a deadline within seconds.
GRACE = timedelta(minutes=1)


def overdue() -> Q:
    return Q(deadline__lt=timezone.now() - GRACE)


def _made_within(days: int) -> Any:
    return lambda: Q(created_at__gte=timezone.now() - timedelta(days=days))


STATUSES: Choices = {
    "playing": ("Live", Q(status=Match.Status.PLAYING)),
    "waiting": ("Waiting", Q(status=Match.Status.WAITING)),
    "finished": ("Finished", Q(status=Match.Status.FINISHED)),
    "overdue": ("Overdue", overdue),
    "annulled": ("Annulled", Q(annulled=True)),
}
CLOCK_CHOICES: Choices = {
    **{str(turn): (str(label), Q(clock_seconds=turn, increment_seconds=None)) for turn, label in CLOCKS.items()},
    "bank": ("A bank with an increment", Q(increment_seconds__isnull=False)),
    "none": ("None", Q(clock_seconds=None)),
}
KINDS: Choices = {
    "guest": ("With a guest", Q(pk__in=Seat.objects.filter(policy.of_kind("guest", "player__")).values("match"))),
    **{kind.value: (kind.label, Q(kind=kind)) for kind in MatchKind},
}


def listed_matches() -> QuerySet[Match]:
    return Match.objects.defer("seed", "state", "field", "rules").prefetch_related("seats")


class MatchAdmin(ReadOnlyAdmin[Match]):
    acts = MATCH_ACTS
    detail_template = "admin/match.html"
    ordering = ["-created_at", "-id"]
    list_display = ("players", "stage", "standing", "terms", "made")
    list_filter = (
        choice_filter("status", "status", STATUSES),
        choice_filter(
            "ending", "ending", {key: (endings.for_staff(key).capitalize(), Q(reason=key)) for key in ALL_REASONS}
        ),
        choice_filter("kind", "kind", KINDS),
        choice_filter("rated", "rating", {"yes": ("Rated", Q(rated=True)), "no": ("Casual", Q(rated=False))}),
        choice_filter("size", "size", {size: (size.capitalize(), Q(size=size)) for size in SIZES}),
        choice_filter("clock", "clock", CLOCK_CHOICES),
        choice_filter(
            "days", "made within", {str(n): (f"{n} day{'s' * (n > 1)}", _made_within(n)) for n in (1, 7, 30)}
        ),
    )
    search_fields = ("id",)
    search_help_text = "One or both players' names, or a match's id or link."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return listed_matches()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        for term in search.terms_of(search_term):
            seats = search.seats_meant(term, by_address=self.may_search_addresses(request))
            queryset = queryset.filter(pk__in=seats.values("match"))
        return queryset, False

    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            self.route("<str:object_id>/fog/", "fog", self.fog_view),
            self.route("add-time/", "add_time", add_time_view, admin=self),
        ]

    def players(self, match: Match) -> str:
        return words.pairing_of(match)

    @admin.display(description="status")
    def stage(self, match: Match) -> str:
        return words.status_badge(match)

    def standing(self, match: Match) -> str:
        return words.standing_of(match)

    def terms(self, match: Match) -> str:
        return words.terms_of(match)

    def title_of(self, subject: Match) -> str:
        return words.pairing_of(subject)

    def facts(self, request: HttpRequest, subject: Match) -> dict[str, object]:
        match = subject
        facts: dict[str, object] = {
            "Status": format_html("{} {}", words.status_badge(match), words.standing_of(match)),
            **_players(match),
            "Terms": words.terms_of(match),
            "Origin": match.get_origin_display(),
            "Tournament": link_to(match.tournament),
            "Deadline": words.when(reading.turn_deadline(match)),
            "Clock": "Frozen by a vacation" if match.frozen_time is not None else "",
            "Draw offered by": match.draw_offer,
            "Made": words.when(match.created_at),
            "Finished": words.when(match.finished_at),
            "Id": _code(match.pk),
            "Commitment": _code(match.commitment),
        }
        if match.started_at:
            facts["Nonces"] = _code(", ".join(f"{side} {match.sides[side].nonce}" for side in SIDES))
            seed = dice_log.revealed_seed(match)
            facts["Seed"] = _code(seed) if seed else "Shown to nobody until the match is over."
        return facts

    def details(self, request: HttpRequest, subject: Match) -> dict[str, Any]:
        is_open = subject.status == Match.Status.FINISHED and subject.started_at
        return {
            **(review.unfogged_review(subject) if is_open else review.public_review(subject)),
            **self._talk(request, subject),
            "is_own": conduct.is_own_match(actor_of(request), subject),
            "fog_url": conduct.may_lift_fog(actor_of(request), subject) and url_of(subject, "fog"),
        }

    def fog_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        match = self.find(request, object_id)
        if match.status != Match.Status.PLAYING:
            return redirect(url_of(match))
        try:
            conduct.look_through_fog(actor=actor_of(request), matches=[match], at="the field, actions and events")
        except Refusal as refusal:
            return self.refused(request, match, "See through the fog", refusal)
        return self.detail_page(request, match, **review.unfogged_review(match), **self._talk(request, match))

    def _talk(self, request: HttpRequest, match: Match) -> dict[str, Any]:
        actor = actor_of(request)
        reports = visible_reports(actor).filter(match=match) if actor.has_perm("games.view_report") else []
        return {
            "reports": [link_to(report) for report in reports],
            "chat": review.chat_of(match) if actor.has_perm("games.view_chatline") else None,
        }


def _players(match: Match) -> dict[str, str]:
    # Who is red is drawn with the challenge, and is secret until play begins.
    started = {side.capitalize(): match.sides[side] for side in SIDES}
    seats = started if match.started_at else {"Maker": match.maker, "Invited": match.invitee}
    return {
        label: format_html(
            "{}{}",
            link_to(seat.player) or seat.name,
            "" if seat.score_change is None else f" (rating {seat.score_change:+})",
        )
        for label, seat in seats.items()
    }


def _code(text: str) -> str:
    return format_html("<code>{}</code>", text)
