"""The staff log: every act, and every look through the fog. Names are looked up as it is read, and never stored."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest

from accounts.models import User
from games.admin import search, words
from games.admin.base import ReadOnlyAdmin, actor_of
from games.admin.links import link_to
from games.admin.lists import choice_filter
from games.admin.matches import listed_matches
from games.models import Mail, Match, Report
from games.staff import log_reading
from games.staff.conduct import LOOKED

LOOKS = Q(change_message__startswith=LOOKED)


class LogAdmin(ReadOnlyAdmin[LogEntry]):
    list_display = ("what", "subject", "who", "when")
    list_display_links = None
    list_filter = (
        choice_filter("kind", "kind", {"looks": ("Looks through the fog", LOOKS), "acts": ("Acts", ~LOOKS)}),
    )
    list_select_related = ("user", "content_type")
    search_fields = ("user",)
    search_help_text = "A name, or a match's id."

    def get_queryset(self, request: HttpRequest) -> QuerySet[LogEntry]:
        return log_reading.readable_by(actor_of(request))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[LogEntry], search_term: str
    ) -> tuple[QuerySet[LogEntry], bool]:
        for term in search.terms_of(search_term):
            players = search.players_meant(term, by_address=self.may_search_addresses(request))
            matches = Match.objects.filter(pk__in=search.matches_meant(term))
            queryset = queryset.filter(
                Q(user__in=players) | log_reading.about_players(players) | log_reading.about(matches)
            )
        return queryset, False

    def prepare_rows(self, rows: Sequence[Any]) -> None:
        """Gives each entry its `subject`, with one query for each model. A deleted subject is None."""
        by_kind = defaultdict(list)
        for entry in rows:
            by_kind[entry.content_type.model_class()].append(entry)
        sources: dict[type[Model], QuerySet[Any]] = {
            Match: listed_matches(),
            User: User.objects.all(),
            Report: Report.objects.select_related("reported"),
            Mail: Mail.objects.only("pk"),
            Group: Group.objects.all(),
        }
        for model, entries in by_kind.items():
            found = {str(row.pk): row for row in sources[model].filter(pk__in=[entry.object_id for entry in entries])}
            for entry in entries:
                entry.subject = found.get(entry.object_id)

    def what(self, entry: LogEntry) -> str:
        return "Deleted." if entry.is_deletion() else entry.get_change_message()

    def subject(self, entry: Any) -> str:
        match entry.subject:
            case Match() as match:
                return link_to(match, words.pairing_of(match))
            case Report() as report:
                return link_to(report, f"{report} about {report.reported.display_name}")
        return link_to(entry.subject) or str(entry.object_repr)

    def who(self, entry: LogEntry) -> str:
        return f"by {entry.user.display_name}"

    def when(self, entry: LogEntry) -> str:
        return words.when(entry.action_time)
