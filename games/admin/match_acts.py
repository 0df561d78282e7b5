"""What staff can do to a match."""

from datetime import timedelta
from typing import Any

from django import forms

from accounts.models import User
from games.admin import words
from games.admin.acts import Act, ActForm, ReasonForm
from games.models import Match
from games.staff import conduct, moderation


class ExtensionForm(ReasonForm):
    amount = forms.IntegerField(label="Add", min_value=1, max_value=100_000, initial=1)
    unit = forms.ChoiceField(choices=[(unit, unit) for unit in ("minutes", "hours", "days")], initial="days")
    field_order = ["amount", "unit"]


def _running_turn(match: Match) -> dict[str, str]:
    frozen = f"Frozen by a vacation, with {moderation.span_in_words(match.frozen_time or timedelta())} left"
    return {
        "Turn": str(match.turn),
        "To move": f"{match.mover.name} ({match.to_move})",
        "Deadline": words.when(match.deadline) or frozen,
    }


def _stage(match: Match) -> dict[str, str]:
    return {"Status": "Being played" if match.started_at else "A challenge, not yet accepted"}


def _extend(actor: User, match: Match, data: dict[str, Any]) -> None:
    by = timedelta(**{data["unit"]: data["amount"]})
    moderation.extend_deadline(actor=actor, match=match, by=by, reason=data["reason"])


def _verify(actor: User, match: Match, data: dict[str, Any]) -> str | None:
    fault = moderation.verify(actor=actor, match=match)
    return f"The record does not hold: {fault.told_of(match)}" if fault else None


MATCH_ACTS: list[Act[Match]] = [
    Act(
        slug="extend",
        label="Extend the deadline",
        explanation="Adds time to the running turn, also while a vacation has frozen it. Both players see the change.",
        permission=moderation.EXTEND_DEADLINE,
        applies=moderation.has_running_clock,
        require_neutral=conduct.require_outsider,
        run=_extend,
        done="The deadline is extended.",
        form=ExtensionForm,
        standing=_running_turn,
    ),
    Act(
        slug="verify",
        label="Re-verify",
        explanation="Plays the match again from its seed and actions, and compares the dice log, each side's events, "
        "the stored state and the result. It changes nothing.",
        permission=moderation.VERIFY_MATCH,
        applies=lambda match: match.started_at is not None,
        require_neutral=conduct.require_outsider,
        run=_verify,
        done="The record holds: the dice, the actions, the events, the state and the result all agree.",
        form=ActForm,
        repeatable=True,
    ),
    Act(
        slug="call-off",
        label="Call off",
        explanation="Ends the match now, with no result and no change of ratings. This cannot be undone.",
        permission=moderation.CALL_OFF_MATCH,
        applies=lambda match: match.status != Match.Status.FINISHED,
        require_neutral=conduct.require_outsider,
        run=lambda actor, match, data: moderation.call_off(actor=actor, match=match, **data),
        done="The match is called off.",
        dangerous=True,
        standing=_stage,
    ),
    Act(
        slug="annul",
        label="Annul",
        explanation="The match keeps its record but counts in nobody's results, and what it did to both ratings is "
        "taken back. Both players are told. This cannot be undone.",
        permission=moderation.ANNUL_MATCH,
        applies=moderation.has_result,
        require_neutral=conduct.require_outsider,
        run=lambda actor, match, data: moderation.annul(actor=actor, match=match, **data),
        done="The match is annulled.",
        dangerous=True,
    ),
]
