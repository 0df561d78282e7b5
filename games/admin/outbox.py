"""The outbox. No mail's body is shown: a reset link would hand over its account."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern
from django.utils import timezone

from games.admin import search, words
from games.admin.acts import Act, ActForm
from games.admin.base import ReadOnlyAdmin, actor_of, link_to
from games.admin.lists import Choices, choice_filter
from games.admin.matches import GRACE
from games.models import Mail
from games.models.mail import FAILING
from games.staff import conduct, outbox

RETRY: Act[Mail] = Act(
    slug="retry",
    label="Retry now",
    explanation="Makes the mail due at once. Match mail that is no longer true is dropped instead.",
    permission=outbox.RETRY_MAIL,
    applies=outbox.is_failing,
    require_neutral=outbox.require_outsider,
    run=lambda actor, mail, data: outbox.retry(actor=actor, mail=mail),
    done="The mail is due now.",
    form=ActForm,
)
STOP: Act[Mail] = Act(
    slug="stop",
    label="Stop this mail",
    explanation="Drops the mail for good. A copy that is being sent at this moment may still arrive.",
    permission=outbox.RETRY_MAIL,
    applies=outbox.is_unsent,
    require_neutral=outbox.require_outsider,
    run=lambda actor, mail, data: outbox.stop(actor=actor, mail=mail, reason=data["reason"]),
    done="The mail is stopped.",
    dangerous=True,
)


def overdue_mail() -> Q:
    return Q(status=Mail.Status.QUEUED, due_at__lt=timezone.now() - GRACE)


STATES: Choices = {
    "failing": ("Failing", FAILING),
    "overdue": ("Overdue", overdue_mail),
    **{value: (str(label), Q(status=value)) for value, label in Mail.Status.choices},
}


class MailAdmin(ReadOnlyAdmin[Mail]):
    acts = [RETRY, STOP]
    change_list_template = "admin/outbox.html"
    list_display = ("mail", "state", "to", "made", "last_note")
    list_filter = (
        choice_filter("state", "state", STATES),
        choice_filter(
            "kind", "kind", {value: (str(label).capitalize(), Q(kind=value)) for value, label in Mail.Kind.choices}
        ),
    )
    search_fields = ("player",)
    search_help_text = "A player's name, or any part of an address."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Mail]:
        actor, page = actor_of(request), request.resolver_match and request.resolver_match.url_name
        if page == "games_mail_changelist" or not actor.has_perm(conduct.SEE_THROUGH_FOG):
            mail = outbox.in_plain_sight(actor)
        elif page == "games_mail_fog":
            mail = outbox.within_reach(actor).filter(outbox.IN_THE_FOG).prefetch_related("match__seats")
        else:
            mail = outbox.within_reach(actor)
        return mail.defer("content").select_related("player")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Mail], search_term: str
    ) -> tuple[QuerySet[Mail], bool]:
        for term in search.terms_of(search_term):
            # As copied from a mail's header or a link.
            address = term.strip("<>,;").removeprefix("mailto:")
            queryset = queryset.filter(Q(player__in=search.players_meant(address)) | Q(address__icontains=address))
        return queryset, False

    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            self.route("fog/", "fog", self.fog_view),
            self.route("retry/", "retry_all", self.retry_all_view),
        ]

    def find(self, request: HttpRequest, object_id: str) -> Mail:
        mail = super().find(request, object_id)
        if mail.match and outbox.is_in_the_fog(mail):
            conduct.look_through_fog(actor=actor_of(request), matches=[mail.match], at="its mail")
        return mail

    def fog_view(self, request: HttpRequest) -> HttpResponse:
        actor = actor_of(request)
        conduct.require_permission(actor, conduct.SEE_THROUGH_FOG)
        response = self.changelist_view(request, {"title": "Mail of live matches", "unfogged": True})
        if isinstance(response, TemplateResponse) and (shown := (response.context_data or {}).get("cl")):
            matches = {mail.match_id: mail.match for mail in shown.result_list}
            conduct.look_through_fog(actor=actor, matches=list(matches.values()), at="its mail")
        return response

    def retry_all_view(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return HttpResponseNotAllowed(["POST"])
        if not self.has_view_permission(request):
            raise PermissionDenied
        messages.success(request, f"Mail that is due again: {outbox.retry_all(actor=actor_of(request)):,}.")
        return redirect("admin:games_mail_changelist")

    def mail(self, mail: Mail) -> str:
        return mail.subject or mail.get_kind_display().capitalize()

    def state(self, mail: Mail) -> str:
        if outbox.is_failing(mail):
            return words.badge("given up" if mail.status == Mail.Status.FAILED else "retrying", "error")
        return words.badge(mail.status, "gold" if mail.status == Mail.Status.QUEUED else "")

    def to(self, mail: Mail) -> str:
        return f"to {mail.player.display_name if mail.player else mail.address}"

    def made(self, mail: Mail) -> str:
        return words.when(mail.created_at)

    @admin.display(description="error or reason")
    def last_note(self, mail: Mail) -> str:
        return mail.note

    def facts(self, request: HttpRequest, subject: Mail) -> dict[str, Any]:
        return {
            "Mail": self.mail(subject),
            "State": self.state(subject),
            "Player": link_to(subject.player),
            "Address": subject.address,
            "Match": subject.match and link_to(subject.match, words.pairing_of(subject.match)),
            "Made": self.made(subject),
            "Due": words.when(subject.due_at),
            "Finished": words.when(subject.finished_at),
            "Failed attempts": subject.attempts or None,
            "Copies that may have arrived": subject.unconfirmed or None,
            "Error or reason": subject.note,
            "Fog": "Its match is live, so this look is logged." if outbox.is_in_the_fog(subject) else None,
        }
