"""A recurring tournament keeps its time of day. In 2027 Europe's clocks change on 28 March and 31 October."""

import io
from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import CommandError, call_command

from games.contests.tournaments import entries, rounds, series
from games.models import Tournament
from tests.support.matches import make_player
from tests.support.pages import browser_of

WEEK = timedelta(days=7)


def schedule(*options):
    call_command("recurring", "Weekly", *options, stdout=(said := io.StringIO()))
    return said.getvalue()


def test_the_first_start_is_read_in_the_zone_that_is_named(clock):
    with pytest.raises(CommandError, match="not a time zone"):
        schedule("--zone", "Berlin")
    said = schedule("--first", "2027-03-22 18:00", "--zone", "Europe/Berlin")
    assert "2027-03-22 17:00 UTC (18:00 in Europe/Berlin)" in said


def test_with_no_zone_it_keeps_the_hour_of_most_players(clock):
    for zone in ("America/Denver", "Europe/Berlin", "Europe/Berlin", "", "", ""):
        make_player(time_zone=zone)
    assert "2027-03-22 18:00 UTC (19:00 in Europe/Berlin)" in schedule("--first", "2027-03-22 18:00")


def test_an_hour_that_the_clocks_skip_moves_only_one_start(clock):
    first, starts = datetime(2027, 3, 21, 1, 30, tzinfo=UTC), []
    for days in (7, 7, 210):
        clock.run(days=days)
        starts.append(f"{series.next_start(first, WEEK, 'Europe/Berlin'):%m-%d %H:%M}")
    assert starts == ["03-28 01:30", "04-04 00:30", "10-31 00:30"]


def test_a_visitor_reads_the_start_in_his_devices_zone(clock, client):
    schedule("--first", "2027-03-22 18:00")
    client.cookies["zone"] = "Europe/Berlin"
    assert "19:00 CET" in client.get(Tournament.objects.get().get_absolute_url()).text


@pytest.mark.parametrize("entrants", [0, 2])
def test_the_next_one_starts_at_the_same_hour_after_the_clocks_change(clock, entrants):
    schedule("--first", "2027-03-22 18:00", "--zone", "Europe/Berlin")
    for _ in range(entrants):
        entries.join(tournament_id=Tournament.objects.get().pk, player=make_player())
    clock.run(days=8)
    rounds.advance_tournaments()
    assert Tournament.objects.get(status="open").next_round_at == datetime(2027, 3, 29, 16, tzinfo=UTC)


def test_staff_schedule_a_series_in_the_admin_in_the_zone_that_they_choose(clock):
    path, admin = "/admin/games/tournament/schedule/", browser_of(make_player(is_staff=True, is_superuser=True))
    assert path in admin.get("/admin/games/tournament/").text
    form = {"name": "Monday cup", "first": "2027-03-22T18:00", "zone": "Europe/Berlin", "days": 7}
    form |= {"system": "swiss", "size": "small", "clock_seconds": 86400}
    assert "within the next 90 days" in admin.post(path, {**form, "first": "2020-01-01T10:00"}).text
    assert "Scheduled to come every 7 days." in admin.post(path, form, follow=True).text
    assert "is scheduled already" in admin.post(path, form).text
    made = Tournament.objects.get()
    assert (f"{made.next_round_at:%d %H:%M}", made.repeats_every.days, made.time_zone) == (
        "22 17:00",
        7,
        "Europe/Berlin",
    )
    assert browser_of(make_player(is_staff=True)).post(path, {**form, "name": "Other"}).status_code == 403
