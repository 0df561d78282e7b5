"""The registry of personal data, and what the download, deleting and clearing make of it."""

import csv
import io
import json

import pytest

from accounts.models import User
from games.contests.tournaments import results
from games.matches.beside_play import marks, notes
from games.models import Seat
from games.people import account, guests, personal_data
from games.people.clubs import made_accounts, membership
from tests.support.clubs import Event, make_club
from tests.support.matches import Game, make_guest, make_player
from tests.support.pages import browser_of, words_of


@pytest.mark.once
def test_every_foreign_key_to_a_user_is_in_the_registry_once():
    links = [one.field for one in User._meta.get_fields(include_hidden=True) if one.auto_created and not one.concrete]
    named = [link for holding in personal_data.HOLDINGS for link in holding.links.split()]
    assert sorted(named) == sorted(f"{link.model.__name__}.{link.name}" for link in links)


@pytest.mark.parametrize("who", ["player", "guest"])
def test_an_erased_account_keeps_no_setting_note_or_pin(clock, ben, who):
    player = make_guest("Robin") if who == "guest" else make_player()
    User.objects.filter(pk=player.pk).update(time_zone="Asia/Tokyo", language="de", team=["boy"] * 3)
    game = Game.start(player, ben).pass_turns(2)
    notes.write_notes(match_id=game.id, player=player, text="North")
    marks.set_pin(match_id=game.id, player=player, at=(3, 3), pinned=True)
    game.resign("blue")
    clock.run(days=31)
    guests.clear_idle_guests() if who == "guest" else account.delete_account(player=player)

    erased, new = User.objects.get(pk=player.pk), User()
    left = {
        column.name
        for column in User._meta.concrete_fields
        if column.value_from_object(erased) != column.value_from_object(new)
    }
    only_marks = {"id", "password", "username", "name_key", "lookalike_key", "date_joined", "is_active", "deleted_at"}
    assert left == only_marks | ({"is_guest", "nickname"} if who == "guest" else set())
    assert Seat.objects.values_list("notes", "pins").get(player=player) == ("", [])


def test_a_deleted_childs_matches_stay_on_her_opponents_profiles(clock, ada):
    club, [mia, tom] = make_club("Mia", "Tom")
    membership.join(link_key=club.link_key, player=ada)
    for opponent in (tom.player, ada):
        Game.start(mia.player, opponent).pass_turns(2).resign("red")
    made_accounts.remove(club_id=club.pk, leader=club.leader, player_id=mia.player.pk)
    for opponent in (tom.player, ada):
        page = words_of(browser_of(opponent).get(f"/players/{opponent.username}/"))
        assert "Won by resignation against Deleted player" in page and "Mia" not in page


def test_a_clubs_download_and_the_standings_file_have_the_byes_rulings_and_withdrawals(clock):
    club, cards = make_club("Mia", "Tom", "Al", "Bo", "Cy")
    event, leader = Event([card.player for card in cards], club=club).start(), browser_of(club.leader)
    corrected, forfeited, bye = event.pairings()
    results.correct(tournament_id=event.id, player=club.leader, round_number=1, board=1, result="draw")
    event.leave(forfeited.red.player)

    [exported] = json.loads(leader.get(f"/clubs/{club.pk}/export/").getvalue())["tournaments"]
    assert [one["cause"] for one in exported["rounds"][0]] == ["corrected", "withdrawal", None]
    assert [row["points"] for row in exported["standings"]] == [1, 1, 0.5, 0.5, 0]
    rows = csv.reader(io.StringIO(leader.get(f"/tournaments/{event.id}/standings.csv").content.decode("utf-8-sig")))
    remarks = {row[1]: row[-1] for row in rows}
    assert [remarks[pairing.red.player.nickname] for pairing in (corrected, forfeited, bye)] == [
        "Round 1: The organiser set this result.",
        "Round 1: Lost by forfeit. No longer in the tournament.",
        "Round 1: Sat out.",
    ]
