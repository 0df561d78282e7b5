"""What staff can do to a tournament or a club."""

from typing import Any

from django import forms

from accounts.models import User
from games.admin.acts import Act, ReasonForm
from games.models import Club, Tournament
from games.models.clubs import LONGEST_TITLE
from games.people.clubs import made_accounts
from games.staff import clubs_and_tournaments as moderate
from games.staff import moderation


class TitleForm(ReasonForm):
    name = forms.CharField(label="New name", max_length=LONGEST_TITLE)
    field_order = ["name"]


class LeaderForm(ReasonForm):
    to = forms.CharField(label="The new leader's name", max_length=150)
    field_order = ["to"]

    def clean_to(self) -> User:
        if player := User.objects.named(self.cleaned_data["to"]):
            return player
        raise forms.ValidationError("No player has that name.")


def _is_named(subject: Club | Tournament) -> bool:
    return isinstance(subject, Club) or not subject.is_league


def _rename_and_hide(model: type[Club | Tournament], hiding: str) -> list[Act[Any]]:
    what = model.__name__.lower()
    shared: dict[str, Any] = {"permission": moderate.CHANGE[model], "require_neutral": moderate.require_no_part}
    return [
        Act(
            slug="rename",
            label=f"Rename the {what}",
            explanation="The new name shows everywhere, also in the notices that players already have.",
            applies=_is_named,
            run=lambda actor, subject, data: moderate.rename(actor=actor, subject=subject, **data),
            done=f"The {what} is renamed.",
            form=TitleForm,
            standing=lambda subject: {"Name now": subject.name},
            **shared,
        ),
        Act(
            slug="hide",
            label=f"Hide the {what}",
            explanation=hiding,
            applies=lambda subject: _is_named(subject) and not subject.is_hidden,
            run=lambda actor, subject, data: moderate.hide(actor=actor, subject=subject, is_hidden=True, **data),
            done=f"The {what} is hidden.",
            **shared,
        ),
        Act(
            slug="show",
            label=f"Show the {what} again",
            explanation="It is open to the same players as before it was hidden.",
            applies=lambda subject: bool(subject.is_hidden),
            run=lambda actor, subject, data: moderate.hide(actor=actor, subject=subject, is_hidden=False, **data),
            done=f"The {what} is shown again.",
            **shared,
        ),
    ]


END: Act[Tournament] = Act(
    slug="end",
    label="End the tournament",
    explanation="The standings become final, and running matches are called off. Ending an open one stops its series. "
    "Ending a league ends its season, and its members must join again.",
    permission=moderation.CALL_OFF_MATCH,
    applies=lambda tournament: tournament.status != Tournament.Status.FINISHED,
    require_neutral=moderation.require_no_entry,
    run=lambda actor, tournament, data: moderation.end_tournament(actor=actor, tournament=tournament, **data),
    done="The tournament is over.",
    dangerous=True,
)
HAND_OVER: Act[Club] = Act(
    slug="hand-over",
    label="Hand the club over",
    explanation="For a club whose leader has gone. The new leader can see the children and replace their cards, so "
    "make sure who asks. The old leader stays as a plain member, and the club gets a new link.",
    permission=moderate.CHANGE[Club],
    applies=lambda club: True,
    require_neutral=moderate.require_no_part,
    run=lambda actor, club, data: moderate.hand_over(actor=actor, club=club, **data),
    done="The club has a new leader.",
    form=LeaderForm,
    standing=lambda club: {"Leader now": club.leader.display_name},
)
DELETE_CLUB: Act[Club] = Act(
    slug="erase",
    label="Delete the club",
    explanation="Its tournaments go too, and so does every account that it made. This cannot be undone.",
    permission=moderate.DELETE_CLUB,
    applies=lambda club: True,
    require_neutral=moderate.require_no_part,
    run=lambda actor, club, data: moderate.delete_club(actor=actor, club=club, **data),
    done="The club is deleted.",
    dangerous=True,
    standing=lambda club: {"Accounts that it made": str(made_accounts.made_by(club).count())},
)
ABOUT_A_TOURNAMENT = _rename_and_hide(
    Tournament, "It leaves every list, and only its organiser and its entrants can open it. Its matches go on."
)
ABOUT_A_CLUB = _rename_and_hide(Club, "Its link stops working, so no outsider can see or join it. Its members play on.")
