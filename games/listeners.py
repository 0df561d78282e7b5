"""What follows from each happening in a match: ratings, standings, notices, and frames for open pages."""

from typing import assert_never

from games.contests import prizes, ratings
from games.contests.league import members, seasons
from games.contests.tournaments import entries, results
from games.matches import happenings, tallies
from games.matches.beside_play import aids
from games.matches.starting import rematches
from games.models.terms import MatchKind
from games.notices import frames, triggers
from games.notices.triggers import notify, notify_both, notify_player


def follow(happening: happenings.Happening) -> None:
    match happening:
        case happenings.ActionTaken(match, perceived_by):
            frames.versions_grew(match, perceived_by)
        case happenings.TurnBegan(match):
            triggers.turn_started(match)
            frames.turn_began(match)
        case happenings.OrdersChanged(seat):
            frames.own_side_changed(seat)
        case happenings.OrdersStopped(seat):
            notify(seat, "turn")
        case happenings.Nudged(match):
            notify(match.mover, "nudged")
        case happenings.FellSilent(match):
            notify_both(match, "silence")
            frames.lists_changed(match)
        case happenings.DetailsChanged(match):
            frames.details_changed(match)
        case happenings.DeadlineMoved(match):
            triggers.deadline_moved(match)
            frames.lists_changed(match)
        case happenings.TimeGiven(match, seconds, by_staff):
            notify(match.mover, "time_given", seconds=seconds, by_staff=by_staff)
        case happenings.LineSaid(speaker, number):
            notify(speaker.opponent, "chat", line=number)
        case happenings.DrawOffered(offerer):
            notify(offerer.opponent, "draw_offered")
            frames.lists_changed(offerer.match)
        case happenings.DrawOfferClosed(match):
            frames.lists_changed(match)
        case happenings.ChallengeMade(match):
            notify(match.invitee, "challenged")
            frames.lists_changed(match)
            frames.lobby_changed(match)
        case happenings.ChallengeAccepted(match):
            if match.kind == MatchKind.PEOPLE:
                notify(match.maker, "accepted")
            frames.lobby_changed(match)
        case happenings.ChallengeDeclined(match, is_unable):
            notify(match.maker, "closed" if is_unable else "declined")
        case happenings.ChallengeExpired(match):
            if not match.is_against_computer:
                notify_both(match, "expired")
        case happenings.MatchEnded(match):
            ratings.rate(match=match)
            prizes.award(match=match)
            results.note_ending(match)
            if absent := members.rest_the_absent(match):
                triggers.rested(absent, "time")
            aids.forget(match)
            rematches.offer_ended(match)
            if match.started_at and match.result:
                notify_both(match, "match_over", result=match.result.to_json())
            frames.lists_changed(match)
            frames.lobby_changed(match)
        case happenings.MatchAnnulled(match):
            ratings.undo(match=match)
            results.note_annulment(match)
            seasons.note_annulment(match)
            tallies.forget(seat.player_id for seat in match.sides.values())
            notify_both(match, "annulled")
            frames.lists_changed(match)
        case happenings.VacationBegan(player):
            for entry in members.entries_of(player, is_resting=False):
                triggers.rested(entry, "vacation")
        case happenings.VacationRanOut(player):
            notify_player(player.pk, "vacation_end")
        case happenings.Paired(match, pairing):
            notify_both(match, "paired", **triggers.round_of(pairing) if pairing and match.is_in_a_round else {})
        case happenings.ByeGiven(pairing):
            notify_player(pairing.red.player_id, "bye", **triggers.round_of(pairing))
        case happenings.LeftOut(entry, number):
            notify_player(entry.player_id, "left_out", **triggers.title_of(entry.tournament), round=number)
        case happenings.ResultRuled(pairing):
            triggers.result_ruled(pairing)
            if pairing.cause == pairing.Cause.CORRECTED:
                tallies.forget(entry.player_id for entry in (pairing.red, pairing.blue) if entry)
            if absent := entries.withdraw_no_show(pairing):
                notify_player(absent.player_id, "withdrawn", **triggers.title_of(pairing.tournament))
        case happenings.TournamentChanged(tournament_id):
            frames.tournament_changed(tournament_id)
        case happenings.TournamentEnded(tournament, places):
            for player_id, place in places.items():
                notify_player(player_id, "tournament_over", **triggers.title_of(tournament), place=place)
        case happenings.SeasonEnded(season, ranks):
            triggers.season_ended(season, ranks)
        case happenings.LeagueEnded(league):
            seasons.end_early(league)
        case _:
            assert_never(happening)
