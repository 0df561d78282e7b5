"""Rule sets: making, trying and publishing them."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from games.admin import words
from games.admin.acts import Act, ActForm, ReasonForm
from games.admin.balance import balance_url
from games.admin.base import ReadOnlyAdmin
from games.admin.links import url_of
from games.admin.rule_set_form import RuleSetForm
from games.balance import trials
from games.balance.sums import digest_of
from games.display.rule_sets import differences
from games.engine import SIZES
from games.engine.defaults import default_rules
from games.models import RuleSet
from games.models.rule_sets import CLASSIC, LONGEST_SET_NAME
from games.staff import rule_sets


class CopyForm(ActForm):
    name = forms.CharField(label="The new set's name", max_length=LONGEST_SET_NAME)


class TrialForm(ActForm):
    size = forms.ChoiceField(label="Size of the wood", choices=[(size, size) for size in SIZES], initial="standard")
    matches = forms.IntegerField(
        min_value=trials.MATCHES[0],
        max_value=trials.MATCHES[-1],
        initial=trials.USUAL_MATCHES,
        help_text="A plot takes 30 matches at least.",
    )


def state_of(ruleset: RuleSet) -> str:
    if not ruleset.history:
        return "A draft, never published"
    offer = "on offer" if ruleset.is_offered else "withdrawn"
    return f"Edition {len(ruleset.history)}, {offer}" + ", with a draft" * bool(ruleset.draft)


def _standing(ruleset: RuleSet) -> dict[str, str]:
    return {"State": state_of(ruleset), "Mark of its rules": digest_of(ruleset.drafted_rules())[:6]}


def _act(slug: str, label: str, do: Callable[..., object], explanation: str, done: str, **more: Any) -> Act[RuleSet]:
    def run(actor: Any, ruleset: RuleSet, data: dict[str, Any]) -> None:
        do(actor=actor, ruleset=ruleset, **data)

    usual: dict[str, Any] = {"applies": lambda ruleset: True, "form": ReasonForm, "standing": _standing}
    shared: dict[str, Any] = {"permission": rule_sets.CHANGE, "require_neutral": lambda actor, ruleset: None}
    return Act(slug, label, explanation, run=run, done=done, **shared | usual | more)


class RuleSetAdmin(ReadOnlyAdmin[RuleSet]):
    acts = [
        _act(
            "edit",
            "Change the rules",
            rule_sets.edit,
            "This changes a draft, and players get it only when you publish it. A bonus with no price is not on offer.",
            "The draft is saved. Try it, or publish it.",
            form=RuleSetForm,
            template="admin/rule_set_form.html",
        ),
        _act(
            "try",
            "Try this set",
            rule_sets.try_out,
            "The worker lets Expert play itself under the draft, or under the published rules if there is none. "
            "It uses only time that the site has to spare. The trial takes the place of this set's last one.",
            "The trial has begun. Its figures grow as it goes on.",
            form=TrialForm,
        ),
        _act(
            "publish",
            "Publish",
            rule_sets.publish,
            "New matches and tournaments get these rules from now on. Those that exist keep theirs.",
            "The set is on offer.",
            applies=lambda ruleset: bool(ruleset.draft or not ruleset.is_offered),
        ),
        _act(
            "discard",
            "Discard the draft",
            rule_sets.discard_draft,
            "The set goes back to its published rules.",
            "The draft is gone.",
            applies=lambda ruleset: bool(ruleset.draft and ruleset.history),
        ),
        _act(
            "copy",
            "Make a new set from this",
            rule_sets.copy,
            "The new set begins as a draft with these rules. Its name is the same in every language.",
            "The set is made. Nobody is offered it until you publish it.",
            form=CopyForm,
        ),
        _act(
            "withdraw",
            "Withdraw",
            rule_sets.withdraw,
            "Nobody can choose it any more. Matches, their rematches and tournaments that have it go on with it.",
            "The set is withdrawn.",
            applies=lambda ruleset: ruleset.is_offered and ruleset.pk != CLASSIC,
        ),
        _act(
            "erase",
            "Delete the set",
            rule_sets.delete,
            "Its matches keep their rules, but it leaves the Balance page. This cannot be undone.",
            "The set is deleted.",
            applies=lambda ruleset: not (ruleset.is_offered or ruleset.is_shipped),
            dangerous=True,
        ),
    ]
    detail_template = "admin/rule_set.html"
    list_display = ("name", "state")
    ordering = ["created_at", "pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[RuleSet]:
        rule_sets.store_shipped()
        return super().get_queryset(request)

    def state(self, ruleset: RuleSet) -> str:
        return words.badge(state_of(ruleset), "gold" if ruleset.draft else "")

    def title_of(self, subject: RuleSet) -> str:
        return subject.name

    def facts(self, request: HttpRequest, subject: RuleSet) -> dict[str, object]:
        return {
            "State": self.state(subject),
            "Id in the API": subject.pk,
            "Rated": "Yes" if subject.pk == CLASSIC else "No",
        }

    def details(self, request: HttpRequest, subject: RuleSet) -> dict[str, Any]:
        is_classic, lists = subject.pk == CLASSIC, {}
        classic = default_rules("standard") if is_classic else RuleSet.classic_rules("standard")
        against = "the prices that the game comes with" if is_classic else "classic"
        if subject.draft:
            before = subject.rules() if subject.history else classic
            heading = "What the draft changes" if subject.history else f"How the draft differs from {against}"
            lists[heading] = differences(subject.drafted_rules(), before)
        if subject.history:
            lists[f"How the published rules differ from {against}"] = differences(subject.rules(), classic)
        return {"lists": lists, "balance_url": balance_url(subject)}

    def after_act(self, request: HttpRequest, subject: RuleSet) -> str:
        match request.path.split("/")[-2]:
            case "try":
                return balance_url(subject)
            case "copy":
                return url_of(RuleSet.objects.latest("created_at"))
            case "erase":
                return reverse("admin:games_ruleset_changelist")
        return url_of(subject)
