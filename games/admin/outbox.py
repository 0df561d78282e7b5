"""The outbox. No body and no webhook's address is shown: a reset link, for one, would hand over its account."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern

from games.admin import search, words
from games.admin.acts import Act, ActForm
from games.admin.base import ReadOnlyAdmin, actor_of
from games.admin.links import link_to
from games.admin.lists import Choices, choice_filter
from games.admin.matches import GRACE
from games.models import Delivery, Mail
from games.models.notices import FAILING
from games.notices.deliveries import receivers
from games.notices.kinds import KINDS
from games.notices.outbox import DELIVERY_CHANNELS, overdue
from games.staff import conduct, outbox
from games.staff.outbox import Message


def acts_for(noun: str) -> list[Act[Any]]:
    retry: Act[Any] = Act(
        slug="retry",
        label="Retry now",
        explanation=f"Makes the {noun} due at once. If it is no longer true, it is dropped instead.",
        permission=outbox.RETRY_MAIL,
        applies=outbox.is_failing,
        require_neutral=outbox.require_outsider,
        run=lambda actor, mail, data: outbox.retry(actor=actor, mail=mail),
        done=f"The {noun} is due now.",
        form=ActForm,
    )
    stop: Act[Any] = Act(
        slug="stop",
        label=f"Stop this {noun}",
        explanation=f"Drops the {noun} for good. A copy that is being sent at this moment may still arrive.",
        permission=outbox.RETRY_MAIL,
        applies=outbox.is_unsent,
        require_neutral=outbox.require_outsider,
        run=lambda actor, mail, data: outbox.stop(actor=actor, mail=mail, reason=data["reason"]),
        done=f"The {noun} is stopped.",
        dangerous=True,
    )
    return [retry, stop]


def label_of(kind: str) -> str:
    return kind.replace("_", " ").capitalize()


def filters_for(queue: type[Message]) -> tuple[Any, ...]:
    states: Choices = {
        "failing": ("Failing", FAILING),
        "overdue": ("Overdue", lambda: overdue(queue, GRACE)),
        **{value: (str(label), Q(status=value)) for value, label in Mail.Status.choices},
    }
    of_kinds: Choices = {kind: (label_of(kind), Q(kind=kind)) for kind in (*KINDS, Mail.ACCOUNT)}
    return choice_filter("state", "state", states), choice_filter("kind", "kind", of_kinds)


class QueueAdmin(ReadOnlyAdmin[Any]):
    # The name of its rows in a sentence: "mail" or "deliveries".
    contents: str
    change_list_template = "admin/outbox.html"
    list_display = ("message", "state", "to", "made", "last_note")
    search_fields = ("player",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        actor, page = actor_of(request), (request.resolver_match and request.resolver_match.url_name) or ""
        if page.endswith("_changelist") or not actor.has_perm(conduct.SEE_THROUGH_FOG):
            rows = outbox.in_plain_sight(actor, self.model)
        elif page.endswith("_fog"):
            rows = outbox.within_reach(actor, self.model).filter(outbox.IN_THE_FOG).prefetch_related("match__seats")
        else:
            rows = outbox.within_reach(actor, self.model)
        return rows.select_related("player")

    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            self.route("fog/", "fog", self.fog_view),
            self.route("retry/", "retry_all", self.retry_all_view),
        ]

    def find(self, request: HttpRequest, object_id: str) -> Message:
        message: Message = super().find(request, object_id)
        if message.match and outbox.is_in_the_fog(message):
            conduct.look_through_fog(actor=actor_of(request), matches=[message.match], at=f"its {self.contents}")
        return message

    def fog_view(self, request: HttpRequest) -> HttpResponse:
        actor = actor_of(request)
        conduct.require_permission(actor, conduct.SEE_THROUGH_FOG)
        title = f"{self.contents.capitalize()} of live matches"
        response = self.changelist_view(request, {"title": title, "unfogged": True})
        if isinstance(response, TemplateResponse) and (shown := (response.context_data or {}).get("cl")):
            matches = {message.match_id: message.match for message in shown.result_list}
            conduct.look_through_fog(actor=actor, matches=list(matches.values()), at=f"its {self.contents}")
        return response

    def retry_all_view(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return HttpResponseNotAllowed(["POST"])
        if not self.has_view_permission(request):
            raise PermissionDenied
        count = outbox.retry_all(actor=actor_of(request), queue=self.model)
        messages.success(request, f"{self.contents.capitalize()} due again: {count:,}.")
        return redirect(f"admin:games_{self.opts.model_name}_changelist")

    def message(self, message: Message) -> str:
        return label_of(message.kind)

    def state(self, message: Message) -> str:
        if outbox.is_failing(message):
            return words.badge("given up" if message.status == Mail.Status.FAILED else "retrying", "error")
        return words.badge(message.status, "gold" if message.status == Mail.Status.QUEUED else "")

    @admin.display(description="error or reason")
    def last_note(self, message: Message) -> str:
        return message.note

    def facts(self, request: HttpRequest, subject: Message) -> dict[str, Any]:
        return {
            "Message": self.message(subject),
            "State": self.state(subject),
            "Player": link_to(subject.player),
            **self.destination(subject),
            "Match": subject.match and link_to(subject.match, words.pairing_of(subject.match)),
            "Made": self.made(subject),
            "Due": words.when(subject.due_at),
            "Finished": words.when(subject.finished_at),
            "Failed attempts": subject.attempts or None,
            "Error or reason": subject.note,
            "Fog": "Its match is live, so this look is logged." if outbox.is_in_the_fog(subject) else None,
        }

    def destination(self, message: Any) -> dict[str, object]:
        raise NotImplementedError


class MailAdmin(QueueAdmin):
    contents = "mail"
    acts = acts_for("mail")
    list_filter = filters_for(Mail)
    search_help_text = "A player's name, or any part of an address."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Mail]:
        return super().get_queryset(request).defer("content")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Mail], search_term: str
    ) -> tuple[QuerySet[Mail], bool]:
        for term in search.terms_of(search_term):
            # An address may have been copied from a mail's header or a link.
            address = term.strip("<>,;").removeprefix("mailto:")
            queryset = queryset.filter(Q(player__in=search.players_meant(address)) | Q(address__icontains=address))
        return queryset, False

    def message(self, message: Any) -> str:
        return message.subject or super().message(message)

    def to(self, mail: Mail) -> str:
        return f"to {mail.player.display_name if mail.player else mail.address}"

    def destination(self, message: Mail) -> dict[str, object]:
        return {"Address": message.address, "Copies that may have arrived": message.unconfirmed or None}


class DeliveryAdmin(QueueAdmin):
    contents = "deliveries"
    acts = acts_for("delivery")
    list_filter = (
        *filters_for(Delivery),
        choice_filter(
            "channel", "channel", {name: (name.capitalize(), one) for name, one in DELIVERY_CHANNELS.items()}
        ),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Delivery]:
        return super().get_queryset(request).select_related("receiver")

    def to(self, delivery: Delivery) -> str:
        return f"to {delivery.player.display_name}, by {delivery.receiver.channel}"

    def destination(self, message: Delivery) -> dict[str, object]:
        receiver = message.receiver
        return {
            "Receiver": f"{receiver.get_form_display()}, at {receivers.host_of(receiver)}",
            "Its failures in a row": receiver.failures or None,
            "Turned off": words.when(receiver.off_at),
        }
