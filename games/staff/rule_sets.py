"""What the owner does with a rule set. Each act checks its permission and is logged."""

from itertools import count

from django.db import transaction
from django.utils.text import slugify

from accounts.models import User
from games.balance import trials
from games.engine import Rules
from games.engine.rule_sets import SHIPPED_SETS, check
from games.errors import Malformed, Refusal
from games.matches.typed_text import checked_title
from games.models import RuleSet
from games.models.rule_sets import CLASSIC
from games.staff import conduct

CHANGE = "games.change_ruleset"
MOST_SETS, MOST_EDITIONS = 20, 200


def store_shipped() -> None:
    """The admin lists and locks rows, so the shipped sets need theirs."""
    if missing := set(SHIPPED_SETS) - set(RuleSet.objects.values_list("pk", flat=True)):
        RuleSet.objects.bulk_create(map(RuleSet.shipped, sorted(missing)), ignore_conflicts=True)


@transaction.atomic
def copy(*, actor: User, ruleset: RuleSet, name: str) -> RuleSet:
    """The new set is a draft, which nobody is offered."""
    # Classic's row is the lock on the list of sets.
    _locked(actor, RuleSet.shipped(CLASSIC))
    taken = {one.pk for one in RuleSet.every_one()}
    if len(taken) >= MOST_SETS:
        raise Refusal("not_possible", f"A site can have {MOST_SETS} rule sets at most. Delete one first.")
    stem = slugify(name := _free_name(name))[:30] or "set"
    set_id = next(one for one in (f"{stem}-{n}" if n > 1 else stem for n in count(1)) if one not in taken)
    made = RuleSet.objects.create(pk=set_id, name=name, is_offered=False, draft=ruleset.drafted_rules().to_json())
    conduct.log(actor=actor, subject=made, did=f"Made from {ruleset.pk}.")
    return made


@transaction.atomic
def edit(*, actor: User, ruleset: RuleSet, rules: Rules, name: str = "") -> None:
    """A new name shows at once. A shipped set keeps its own, which is translated."""
    ruleset, rules = _locked(actor, ruleset), check(rules)
    if not ruleset.is_shipped:
        ruleset.name = _free_name(name, of=ruleset)
    ruleset.draft = None if ruleset.history and rules == ruleset.rules() else rules.to_json()
    ruleset.save()
    conduct.log(actor=actor, subject=ruleset, did="Changed the draft.")


@transaction.atomic
def try_out(*, actor: User, ruleset: RuleSet, size: str, matches: int) -> None:
    trials.start(ruleset := _locked(actor, ruleset), size=size, matches=matches)
    conduct.log(actor=actor, subject=ruleset, did=f"Began a trial of {matches} matches in a {size} wood.")


@transaction.atomic
def publish(*, actor: User, ruleset: RuleSet, reason: str = "") -> None:
    ruleset = _locked(actor, ruleset)
    if ruleset.draft and len(ruleset.editions) >= MOST_EDITIONS:
        raise Refusal("not_possible", f"A set can have {MOST_EDITIONS} editions at most. Make a new set from it.")
    ruleset.editions += [ruleset.draft] if ruleset.draft else []
    ruleset.draft, ruleset.is_offered = None, True
    ruleset.save()
    conduct.log(actor=actor, subject=ruleset, did=f"Published edition {len(ruleset.history)}.", reason=reason)


@transaction.atomic
def discard_draft(*, actor: User, ruleset: RuleSet, reason: str = "") -> None:
    if not (ruleset := _locked(actor, ruleset)).history:
        raise Refusal("not_possible", "This set has never been published, so it is nothing but its draft.")
    RuleSet.objects.filter(pk=ruleset.pk).update(draft=None)
    conduct.log(actor=actor, subject=ruleset, did="Discarded the draft.", reason=reason)


@transaction.atomic
def withdraw(*, actor: User, ruleset: RuleSet, reason: str = "") -> None:
    if _locked(actor, ruleset).pk == CLASSIC:
        raise Refusal("not_possible", "Classic is always on offer.")
    RuleSet.objects.filter(pk=ruleset.pk).update(is_offered=False)
    conduct.log(actor=actor, subject=ruleset, did="Withdrawn.", reason=reason)


@transaction.atomic
def delete(*, actor: User, ruleset: RuleSet, reason: str = "") -> None:
    if (ruleset := _locked(actor, ruleset)).is_shipped or ruleset.is_offered:
        raise Refusal("not_possible", "Only a set of your own that is not on offer can be deleted.")
    conduct.log(actor=actor, subject=ruleset, did="Deleted.", reason=reason)
    RuleSet.objects.filter(pk=ruleset.pk).delete()


def _locked(actor: User, ruleset: RuleSet) -> RuleSet:
    conduct.require_permission(actor, CHANGE)
    store_shipped()
    if found := RuleSet.objects.select_for_update().filter(pk=ruleset.pk).first():
        return found
    raise Refusal("not_possible", "This set has been deleted.")


def _free_name(typed: str, of: RuleSet | None = None) -> str:
    name = checked_title(typed)
    if any(one.name.casefold() == name.casefold() and one != of for one in RuleSet.every_one()):
        raise Malformed("Another set has that name.")
    return name
