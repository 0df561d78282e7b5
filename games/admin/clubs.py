"""Clubs and tournaments. No page shows a club's link, a card or a seed that is still secret."""

from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, reverse
from django.utils.html import format_html

from games import policy
from games.admin import words
from games.admin.base import ReadOnlyAdmin
from games.admin.club_acts import ABOUT_A_CLUB, ABOUT_A_TOURNAMENT, DELETE_CLUB, END, HAND_OVER
from games.admin.links import link_to
from games.admin.lists import choice_filter
from games.admin.recurring import schedule_view
from games.contests.league import seasons
from games.contests.league import table as league_table
from games.contests.league.reading import past_winners
from games.contests.tournaments import series, standings
from games.display import clocks
from games.display.tournaments import SCORES, points_in_figures
from games.models import Club, Match, Pairing, Tournament
from games.people.clubs import leaders, membership
from games.staff import moderation

MOST_LISTED, MOST_OF_A_LEAGUE = 50, 500


class NamedAdmin(ReadOnlyAdmin[Any]):
    detail_template = "admin/lists.html"
    ordering = ["-created_at", "-pk"]
    search_help_text = "A part of its name, or the name of the player who runs it."

    def get_search_results(self, request: HttpRequest, rows: QuerySet[Any], term: str) -> tuple[QuerySet[Any], bool]:
        by_player = super().get_search_results(request, self.model.objects.all(), term)[0]
        return rows.filter(Q(name__icontains=term.strip()) | Q(pk__in=by_player.values("pk"))), False

    def title_of(self, subject: Club | Tournament) -> str:
        return subject.name


class ClubAdmin(NamedAdmin):
    acts = [*ABOUT_A_CLUB, HAND_OVER, DELETE_CLUB]
    list_display = ("name", "led_by", "members", "made")
    search_fields = ("leader",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return Club.objects.select_related("leader").annotate(member_count=Count("memberships"))

    def led_by(self, club: Club) -> str:
        return club.leader.display_name

    def members(self, club: Club) -> str:
        return words.counted(vars(club)["member_count"], "member", "members")

    def facts(self, request: HttpRequest, subject: Club) -> dict[str, object]:
        return {
            "Hidden": "Its link is turned off" * subject.is_hidden,
            "Leader": link_to(subject.leader),
            "Members": self.members(subject),
            "Made": self.made(subject),
        }

    def after_act(self, request: HttpRequest, subject: Club) -> str:
        return (
            super().after_act(request, subject)
            if subject.memberships.exists()
            else reverse("admin:games_club_changelist")
        )

    def details(self, request: HttpRequest, subject: Club) -> dict[str, Any]:
        co_leaders = leaders.co_leader_ids(subject)
        members = [
            (link_to(one), "co-leader" if one.pk in co_leaders else "made by the club" * policy.can(one, "be_led"))
            for one in membership.members_of(subject)
        ]
        newest = subject.tournaments.order_by("-created_at")[:MOST_LISTED]
        return {"lists": {"Tournaments": [(link_to(one), one.status) for one in newest], "Members": members}}


class TournamentAdmin(NamedAdmin):
    acts = [*ABOUT_A_TOURNAMENT, END]
    list_display = ("name", "stage", "terms", "run_by", "made")
    list_filter = (
        choice_filter("status", "status", {one: (label, Q(status=one)) for one, label in Tournament.Status.choices}),
    )
    search_fields = ("maker",)
    change_list_template = "admin/tournaments.html"

    def get_urls(self) -> list[URLPattern]:
        return [self.route("schedule/", "schedule", partial(schedule_view, admin=self)), *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return Tournament.objects.select_related("maker", "club")

    @admin.display(description="status")
    def stage(self, tournament: Tournament) -> str:
        progress = f"round {tournament.round} of {tournament.rounds}" if tournament.round else ""
        progress = f"season {tournament.round}" if tournament.is_league else progress
        return format_html("{} {}", words.badge(tournament.status), progress)

    def terms(self, tournament: Tournament) -> str:
        clock = clocks.terms(tournament.clock)
        return f"{tournament.get_system_display()}, {tournament.size}, {clock}"

    def run_by(self, tournament: Tournament) -> str:
        return tournament.maker.display_name if tournament.maker else str(tournament.club or "the site")

    def facts(self, request: HttpRequest, subject: Tournament) -> dict[str, object]:
        return {
            "Status": self.stage(subject),
            "Hidden": "From all who are not in it" * subject.is_hidden,
            "Terms": self.terms(subject),
            "Run by": link_to(subject.maker) or ("Its club" if subject.club else "The site"),
            "Club": link_to(subject.club),
            "Repeats every": subject.repeats_every and moderation.span_in_words(subject.repeats_every),
            "Keeps its hour in": subject.repeats_every and series.zone_for(subject.time_zone).key,
            "Next round": words.when(subject.next_round_at),
            "Season ends": words.when(seasons.current(subject).ends_at) if subject.is_league else "",
            "Round ends": words.when(subject.round_ends_at),
            "Commitment": subject.commitment,
            "Made": self.made(subject),
        }

    def details(self, request: HttpRequest, subject: Tournament) -> dict[str, Any]:
        if subject.is_league:
            return {"lists": _lists_of_a_league(subject)}
        table = standings.table_of(subject)
        rows = [(link_to(row.entry.player), f"no. {row.rank}, {points_in_figures(row.points)}") for row in table.rows]
        rounds = {f"Round {number}": list(map(_line, pairings)) for number, pairings in enumerate(table.rounds, 1)}
        return {"lists": {"Standings": rows, **rounds}}


def _lists_of_a_league(league: Tournament) -> dict[str, list[tuple[str, str]]]:
    rows = league_table.with_entries(league_table.rows_of(seasons.current(league))[:MOST_OF_A_LEAGUE])
    newest = league.pairings.select_related("red__player", "blue__player").order_by("-round", "-board")
    return {
        "Standings": [(link_to(row.entry.player), _place(row, row.entry.is_resting)) for row in rows if row.entry],
        "Past winners": [(link_to(one), str(season)) for season, players in past_winners(league) for one in players],
        "Newest pairings": list(map(_line, newest[:MOST_OF_A_LEAGUE])),
    }


def _place(row: league_table.Row, is_resting: bool) -> str:
    place = f"no. {row.rank}, {row.points} points" if row.played else "no result yet"
    return f"{place}, resting" if is_resting else place


def _line(pairing: Pairing) -> tuple[str, str]:
    if pairing.blue is None:
        return pairing.red.player.display_name, "bye"
    names = f"{pairing.red.player.display_name} v {pairing.blue.player.display_name}"
    result = f"{SCORES.get(pairing.result, 'playing')} {pairing.get_cause_display().lower()}"
    return link_to(Match(pk=pairing.match_id), names), result
