"""Players' reports, each with the chat of its match."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator

from accounts.models import User
from games.admin import review, words
from games.admin.acts import Act
from games.admin.base import ReadOnlyAdmin, actor_of, buttons_for
from games.admin.club_acts import ABOUT_A_CLUB, ABOUT_A_TOURNAMENT
from games.admin.links import link_to
from games.admin.lists import choice_filter
from games.admin.player_acts import MUTE, RENAME, SUSPEND, suspended_since
from games.models import Report
from games.staff import moderation

CLOSE: Act[Report] = Act(
    slug="close",
    label="Close the report",
    explanation="Marks the report as dealt with. It does nothing to either player.",
    permission=moderation.CLOSE_REPORT,
    applies=lambda report: report.closed_at is None,
    require_neutral=moderation.require_no_part,
    run=lambda actor, report, data: moderation.close_report(actor=actor, report=report, **data),
    done="The report is closed.",
)


def visible_reports(actor: User) -> QuerySet[Report]:
    """Leaves out reports about the actor or his bots: a report names its writer, and may give away hidden positions."""
    return Report.objects.exclude(reported__in=actor.with_his_bots()).select_related("reporter", "reported")


class ReportAdmin(ReadOnlyAdmin[Report]):
    acts = [CLOSE]
    detail_template = "admin/report.html"
    list_display = ("about", "state", "by", "complaint", "made")
    list_filter = (
        choice_filter(
            "state", "state", {"open": ("Open", Q(closed_at=None)), "closed": ("Closed", Q(closed_at__isnull=False))}
        ),
    )
    search_fields = ("reported", "reporter")
    search_help_text = "The name of the reported player, or of the reporter."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return visible_reports(actor_of(request))

    def about(self, report: Report) -> str:
        name = report.reported.display_name
        return f"{report.title}, run by {name}" if report.title else name

    def state(self, report: Report) -> str:
        return words.badge("closed") if report.closed_at else words.badge("open", "gold")

    @admin.display(description="reporter")
    def by(self, report: Report) -> str:
        return f"by {report.reporter.display_name}"

    def complaint(self, report: Report) -> str:
        return Truncator(report.text).chars(80)

    def facts(self, request: HttpRequest, subject: Report) -> dict[str, object]:
        return {
            "State": self.state(subject),
            "About": link_to(subject.reported),
            "Who runs": link_to(subject.tournament or subject.club) or subject.title,
            "Its name then": subject.title
            if (named := subject.tournament or subject.club) and named.name != subject.title
            else "",
            "Suspended": suspended_since(subject.reported),
            "By": link_to(subject.reporter),
            "Match": subject.match and link_to(subject.match, words.pairing_of(subject.match)),
            "Made": self.made(subject),
            "Closed": words.when(subject.closed_at),
        }

    def details(self, request: HttpRequest, subject: Report) -> dict[str, Any]:
        actor = actor_of(request)
        others = visible_reports(actor).filter(reported=subject.reported).exclude(pk=subject.pk).order_by("-pk")
        return {
            "chat": review.chat_of(subject.match) if subject.match else None,
            "reports": [link_to(report) for report in others[:20]],
            "more_acts": {"buttons": _buttons_about(actor, subject)},
        }


def _buttons_about(actor: User, report: Report) -> list[dict[str, Any]]:
    offered: list[tuple[Any, Any]] = [(report.tournament, ABOUT_A_TOURNAMENT), (report.club, ABOUT_A_CLUB)]
    offered.append((report.reported, [SUSPEND] if report.title else [RENAME, MUTE, SUSPEND]))
    return [button for subject, acts in offered if subject for button in buttons_for(actor, subject, acts)["buttons"]]
