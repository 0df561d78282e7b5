"""What follows from each happening in a match: ratings, standings, notices, and frames for open pages."""

from typing import assert_never

from games.contests import ratings
from games.contests.tournaments import results
from games.matches import aids, happenings, rematches
from games.notices import frames, triggers


def follow(happening: happenings.Happening) -> None:
    match happening:
        case happenings.ActionTaken(match, perceived_by):
            frames.versions_grew(match, perceived_by)
        case happenings.TurnBegan(match):
            triggers.turn_started(match)
            frames.lists_changed(match)
        case happenings.DetailsChanged(match):
            frames.details_changed(match)
        case happenings.DeadlineMoved(match):
            triggers.deadline_moved(match)
            frames.lists_changed(match)
        case happenings.TimeGiven(match, seconds, by_staff):
            triggers.time_given(match, seconds, by_staff=by_staff)
        case happenings.LineSaid(speaker, number):
            triggers.line_said(speaker, number)
        case happenings.DrawOffered(offerer):
            triggers.draw_offered(offerer)
            frames.lists_changed(offerer.match)
        case happenings.DrawOfferClosed(match):
            frames.lists_changed(match)
        case happenings.ChallengeMade(match):
            triggers.challenged(match)
            frames.lists_changed(match)
            frames.lobby_changed(match)
        case happenings.ChallengeAccepted(match):
            triggers.accepted(match)
            frames.lobby_changed(match)
        case happenings.ChallengeDeclined(match):
            triggers.declined(match)
        case happenings.ChallengeExpired(match):
            triggers.expired(match)
        case happenings.MatchEnded(match):
            ratings.rate(match=match)
            results.note_ending(match)
            aids.forget(match)
            rematches.offer_ended(match)
            triggers.match_ended(match)
            frames.lists_changed(match)
            frames.lobby_changed(match)
        case happenings.MatchAnnulled(match):
            ratings.undo(match=match)
            results.note_annulment(match)
            triggers.match_annulled(match)
            frames.lists_changed(match)
        case happenings.VacationRanOut(player):
            triggers.vacation_ran_out(player)
        case happenings.Paired(match, pairing):
            triggers.paired(match, pairing)
        case happenings.ByeGiven(pairing):
            triggers.bye_given(pairing)
        case happenings.ResultRuled(pairing):
            triggers.result_ruled(pairing)
        case happenings.TournamentChanged(tournament_id):
            frames.tournament_changed(tournament_id)
        case happenings.TournamentEnded(tournament, places):
            triggers.tournament_ended(tournament, places)
        case _:
            assert_never(happening)
