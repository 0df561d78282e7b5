"""An act of staff. Each has a button, a page that says what will happen, a function that does it, and a message."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django import forms
from django.db.models import Model

from accounts.models import User

Subject = TypeVar("Subject", bound=Model)


class ActForm(forms.Form):
    def __init__(self, data: Any, *, subject: Any) -> None:
        super().__init__(data, label_suffix="")


class ReasonForm(ActForm):
    reason = forms.CharField(
        max_length=500, required=False, help_text="Kept in the staff log. Players do not see it.", strip=True
    )


@dataclass(frozen=True)
class Act(Generic[Subject]):
    slug: str
    label: str
    explanation: str
    permission: str
    # Whether the button is offered. The service decides again, under its lock.
    applies: Callable[[Subject], bool]
    # Raises a `Refusal` for a member of staff who has a stake in the subject.
    require_neutral: Callable[[User, Subject], None]
    # Called with the actor, the subject and the form's cleaned data. May return an error to show in place of `done`.
    run: Callable[[User, Subject, dict[str, Any]], str | None]
    done: str
    form: type[ActForm] = ReasonForm
    dangerous: bool = False
    # Returns the facts on which staff decide. The form shows them, and is refused if they have changed since. They must
    # include nothing that the fog hides.
    standing: Callable[[Subject], dict[str, str]] | None = None
    template: str = "admin/act.html"
    # True if the act changes nothing. It then runs outside a transaction, so that no player waits for it.
    repeatable: bool = False
