"""Acts that lock many rows, each interrupted at its worst moment by another that wants the same rows."""

from datetime import timedelta
from functools import partial

import pytest

from accounts.models import User
from games.contests.tournaments import entries, making, rounds
from games.matches.timing import time_shifts, vacation
from games.models import Club, Match, Rating
from games.models.terms import DAY
from games.people import account
from games.people.clubs import made_accounts, membership
from games.staff import moderation
from tests.support.matches import Game, make_player
from tests.support.racing import meanwhile

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db(transaction=True)]
ENDS_A_RATED_MATCH, ENDS_A_MATCH = 'UPDATE "games_rating"', 'UPDATE "games_seat" SET "finished_at"'


def rated_game(red, blue):
    return Game.start(red, blue, rated=True).pass_turns(2)


def test_an_account_is_deleted_while_two_of_its_opponents_finish_their_match():
    opponents, leaver = [make_player(), make_player()], make_player()
    games = {rated_game(leaver, other).id: other for other in opponents}
    first, second = (games[match_id] for match_id in Match.objects.order_by("pk").values_list("pk", flat=True))
    # The match that is resigned first must be that of the opponent whose rating is locked last.
    if first.pk < second.pk:
        for match_id, other in games.items():
            Game(match_id).match.seats.filter(player=other).update(player=second if other == first else first)
    between = rated_game(*opponents)
    with meanwhile(partial(between.resign, "red"), after=ENDS_A_RATED_MATCH) as other:
        account.delete_account(player=leaver)
    assert other[0].result() == ["ok"] and list(Rating.objects.values_list("matches", flat=True)) == [2] * 3


def test_an_account_is_deleted_while_staff_annul_one_of_its_matches(ada, ben):
    over, staff = rated_game(ada, ben), make_player(is_staff=True, is_superuser=True)
    over.resign("red")
    rated_game(ada, ben)
    with meanwhile(partial(moderation.annul, actor=staff, match=over.match), after=ENDS_A_RATED_MATCH) as other:
        account.delete_account(player=ada)
    assert other[0].result() == ["ok"] and over.match.annulled


@pytest.mark.parametrize("act", ["vacation", "time for all"])
def test_a_club_is_deleted_in_mid_round(ada, act):
    club = membership.create(leader=ada, name="Owls")
    made_accounts.make(club_id=club.pk, leader=ada, nicknames=["Ann", "Bo", "Cy", "Di"])
    children = list(made_accounts.made_by(club))
    plan = making.Plan(name="Cup", system="swiss", size="small", clock_seconds=DAY)
    cup = making.create(maker=ada, plan=plan, club=club)
    entries.choose_club_entrants(tournament_id=cup.pk, player=ada, entering=[one.pk for one in children], leaving=[])
    rounds.start_round(tournament_id=cup.pk, player=ada)
    Game.start(*children[:2])
    calls = {
        "vacation": partial(vacation.end, player=children[0]),
        "time for all": partial(time_shifts.add_time, timedelta(hours=1)),
    }
    if act == "vacation":
        vacation.start(player=children[0])
    with meanwhile(calls[act], after=ENDS_A_MATCH) as other:
        made_accounts.delete_all(club_id=club.pk, leader=ada, with_the_club=True)
    assert other[0].result() == ["ok"] and not Club.objects.exists()
    assert not User.objects.filter(made_by_club=True, is_active=True).exists()
