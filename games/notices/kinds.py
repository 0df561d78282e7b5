"""Every kind of notice, and the topics by which a player chooses among them.

A new kind needs a row here, a trigger and its translations. No channel has to know of it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.display import Text, endings
from games.models import Notice, Seat
from games.models.notices import News
from games.models.tournaments import league_path
from games.notices import checks, wording

# A sentence, or a function of the news and the player's seat. The seat is None if the news is about no match.
Words = Text | Callable[[News, Any], Text]

TOPICS = {
    "turn": _("It is my turn"),
    "reminder": _("Time is running out, I am nudged, or my vacation ends"),
    "challenged": _("Someone challenges me"),
    "accepted": _("My challenge is accepted"),
    "declined": _("My challenge is declined, or expires"),
    "draw_offered": _("I am offered a draw"),
    "time_given": _("I am given time"),
    "chat": _("My opponent writes"),
    "match_over": _("A match is over or annulled, or my opponent is suspended"),
    "tournament": _("I am paired, or a tournament or league has news for me"),
}
OFF_BY_DEFAULT = ("mail.declined", "mail.time_given")
_OPEN_MATCH, _OTHER_NEWS = _("Open the match"), _("Other news")


@dataclass(frozen=True)
class Kind:
    webhook_type: str
    # A key of `TOPICS`. News of the account has none, and cannot be turned off.
    topic: str | None
    # It may use %(name)s for the opponent, and the notice's facts.
    headline: Words
    # Whether it is still true. It takes the same arguments as `Words`.
    holds: Callable[[Any, Any], bool] = lambda news, seat: True
    # These follow the headline. A webhook gets none, because others may read the room that it posts to.
    push_text: Words = ""
    mail_text: Words = ""
    site_text: Words = ""
    # "delayed" waits for the mail delay. "if_unread" does too, and is dropped once it has been read on the site.
    mail: Literal["at_once", "delayed", "if_unread"] = "if_unread"
    is_mailed: Callable[[Notice], bool] = lambda news: True
    button: Text = _OPEN_MATCH
    # Its label among the matches that a long mail has no room for.
    counted_as: Text = _OTHER_NEWS
    # The name of the page that it opens, if it is about no match, tournament or league.
    page: Words = "notice_settings"
    is_listed: bool = True
    # An opponent can cause it at will, so it is sent only if he may reach the player.
    is_from_opponent: bool = False


_TAKE_TURN, _SEE_MATCH, _SEE_TOURNAMENT = _("Take your turn"), _("See the match"), _("See the tournament")
_TAKE_A_LOOK, _SEE_LEAGUE = _("Take a look"), _("See the league")
_CALLED_OFF_IF_LATE = _("They cannot move for now. If their time runs out, the match is called off and nobody loses.")
_COME_BACK = _("You missed your first turn. To play the later rounds, come back before the next one begins.")

# The most important come first. A mail heads each match with its most important news.
# fmt: off
KINDS = {
    "turn": Kind(
        "turn.started", "turn", _("Your turn against %(name)s"), checks.turn_runs, push_text=wording.last_turn,
        mail_text=wording.why_orders_stopped, site_text=wording.why_orders_stopped,
        mail="delayed", button=_TAKE_TURN, counted_as=_("Your turn"),
    ),
    "reminder": Kind(
        "turn.running_out", "reminder", _("Time is running out against %(name)s"), checks.time_is_short,
        mail_text=_("A reminder: it is still your turn, and most of your time has gone."),
        mail="at_once", button=_TAKE_TURN, counted_as=_("Time is running out"), is_listed=False,
    ),
    "silence": Kind(
        "match.silent", "reminder", _("Your match against %(name)s will soon be called off"), checks.turn_runs,
        push_text=wording.silence, mail_text=wording.silence, site_text=wording.silence, mail="at_once",
    ),
    "nudged": Kind(
        "turn.nudged", "reminder", _("%(name)s is waiting for your turn"), checks.turn_runs,
        mail_text=_("%(name)s sends you a nudge. There is no clock, so play when you can."),
        mail="delayed", button=_TAKE_TURN, counted_as=_("Your turn"), is_from_opponent=True,
    ),
    "challenged": Kind(
        "challenge.received", "challenged", _("%(name)s challenges you"), checks.challenge_is_open,
        mail_text=_("%(name)s would like to play Steal the Flag with you."),
        mail="at_once", button=_("See the challenge"), counted_as=_("Challenges to you"), is_from_opponent=True,
    ),
    "draw_offered": Kind(
        "draw.offered", "draw_offered", _("%(name)s offers a draw"), checks.offer_stands,
        mail_text=_("%(name)s offers a draw. The offer stands until you next end a turn."),
        mail="delayed", button=_("Answer the offer"), counted_as=_("Draws offered"), is_from_opponent=True,
    ),
    "accepted": Kind(
        "challenge.accepted", "accepted", _("%(name)s accepted your challenge"), checks.has_not_played,
        mail_text=wording.acceptance, mail="delayed", counted_as=_("Challenges accepted"),
    ),
    "annulled": Kind(
        "match.annulled", "match_over", _("Your match against %(name)s was annulled"),
        push_text=endings.ANNULMENT, mail_text=endings.ANNULMENT,
        mail="at_once", button=_SEE_MATCH, counted_as=pgettext_lazy("matches", "Annulled"),
    ),
    "match_over": Kind(
        "match.ended", "match_over", lambda news, seat: endings.headline(seat), checks.result_stands,
        push_text=wording.ending, mail_text=wording.ending,
        mail="at_once", button=_SEE_MATCH, counted_as=pgettext_lazy("matches", "Over"),
    ),
    "opponent_suspended": Kind(
        "opponent.suspended", "match_over", _("Your opponent %(name)s has been suspended"), checks.opponent_is_out,
        push_text=_CALLED_OFF_IF_LATE, mail_text=_CALLED_OFF_IF_LATE,
    ),
    "paired": Kind("match.paired", "tournament", wording.pairing, checks.is_playing),
    "time_given": Kind("time.given", "time_given", wording.gift, checks.turn_runs, is_from_opponent=True),
    "chat": Kind(
        "chat.received", "chat", _("New message from %(name)s"), push_text=wording.chat_line,
        # In a live match the player is at the board, and a "well played" after it needs no mail.
        is_mailed=lambda news: not (news.match and news.match.clock.is_live),
        button=_("Read the message"), is_from_opponent=True,
    ),
    "declined": Kind("challenge.declined", "declined", _("%(name)s declined your challenge"), button=_TAKE_A_LOOK),
    "closed": Kind(
        "challenge.closed", "declined", _("Your challenge is closed, because %(name)s can no longer play"),
        button=_TAKE_A_LOOK,
    ),
    "expired": Kind("challenge.expired", "declined", wording.expiry, button=_TAKE_A_LOOK),
    "withdrawn": Kind(
        "tournament.withdrawn", "tournament", _("%(title)s: you have been withdrawn"), checks.can_come_back,
        push_text=_COME_BACK, mail_text=_COME_BACK, mail="at_once", button=_SEE_TOURNAMENT,
    ),
    "tournament_over": Kind("tournament.ended", "tournament", wording.place, mail="at_once", button=_SEE_TOURNAMENT),
    "ruling": Kind(
        "tournament.ruling", "tournament", wording.ruling,
        push_text=wording.cause,
        mail_text=wording.cause, mail="at_once", button=_SEE_TOURNAMENT,
    ),
    "bye": Kind("tournament.bye", "tournament", _("%(title)s: you sit out round %(round)s"), button=_SEE_TOURNAMENT),
    "left_out": Kind(
        "tournament.left_out", "tournament", _("%(title)s: you miss round %(round)s, because you are on vacation"),
        button=_SEE_TOURNAMENT,
    ),
    "rested": Kind(
        "league.rested", "tournament", _("You are resting from the league"), checks.is_resting,
        push_text=wording.rest, mail_text=wording.rest, site_text=wording.rest, button=_SEE_LEAGUE,
    ),
    "season_over": Kind(
        "league.season_ended", "tournament", _("The league’s season %(season)s is over. Your place: %(place)s"),
        mail="at_once", button=_SEE_LEAGUE,
    ),
    "vacation_end": Kind(
        "vacation.ended", "reminder", _("Your vacation is over"), checks.is_back_from_vacation,
        push_text=_("Your clocks are running again."),
        mail_text=_("Your clocks are running again, with the time that they had."),
        mail="at_once", button=_("See your matches"), page="my_matches",
    ),
    # It is mailed if there is something to check, because a token's owner may not visit the site for months.
    "restored": Kind(
        "site.restored", None, lambda news, seat: wording.RESTORES[news.facts.get("check")][0],
        mail="at_once", is_mailed=lambda news: "check" in news.facts, button=_TAKE_A_LOOK,
        page=lambda news, seat: wording.RESTORES[news.facts.get("check")][1],
    ),
    "suspended": Kind(
        "account.suspended", None, _("Your account is suspended"), checks.is_suspended, mail_text=wording.suspension,
        mail="at_once", button=_TAKE_A_LOOK, page="account",
    ),
    "reinstated": Kind(
        "account.reinstated", None, _("Your suspension is over"), checks.is_reinstated,
        mail="at_once", button=_("See your matches"), page="my_matches",
    ),
    "muted": Kind(
        "account.muted", None, wording.muting, lambda news, seat: news.player.is_muted,
        button=_TAKE_A_LOOK, page="conduct",
    ),
    "renamed": Kind(
        "account.renamed", None, wording.renaming, mail_text=_("You log in as before."), button=_TAKE_A_LOOK,
        page="account",
    ),
    "co_leader": Kind(
        "club.co_leader", None, _("You are now a co-leader of %(title)s"), checks.leads_the_club, button=_TAKE_A_LOOK,
    ),
    "club_leader": Kind(
        "club.leader", None, _("%(title)s has been handed over to you"), checks.leads_the_club, button=_TAKE_A_LOOK,
    ),
    # It says nothing of the report, which may name a child.
    "reported": Kind(
        "report.received", None, _("A player’s report is waiting for the staff"), checks.report_is_open,
        mail="at_once", button=_TAKE_A_LOOK, page="admin:games_report_changelist",
    ),
    "webhook_off": Kind(
        "webhook.turned_off", None, _("Your webhook at %(host)s was turned off"),
        button=_TAKE_A_LOOK, page="programmers",
    ),
    # If a new address is refused, the player's old and confirmed one can still be told.
    "mail_refused": Kind(
        "mail.refused", None, _("Mail cannot reach your address. Please check it"),
        is_mailed=lambda news: not news.facts["confirmed"], button=_TAKE_A_LOOK,
        page=lambda news, seat: "notice_settings" if news.facts["confirmed"] else "account_email",
    ),
    "test": Kind("webhook.test", None, _("A test from Steal the Flag"), is_mailed=lambda news: False, is_listed=False),
}
# fmt: on


def worded(words: Words, news: News, seat: Seat | None) -> str:
    """What a function returns is finished text, so a per cent sign in a name or a chat line is left alone."""
    return str(words(news, seat)) if callable(words) else wording.fill(words, news, seat)


def headline(news: News, seat: Seat | None) -> str:
    return worded(KINDS[news.kind].headline, news, seat)


def on_the_site(news: News, seat: Seat | None) -> str:
    more = worded(KINDS[news.kind].site_text, news, seat)
    return f"{headline(news, seat)}. {more}" if more else headline(news, seat)


def path_of(news: News) -> str:
    if news.match_id:
        return reverse("match", args=[news.match_id])
    if "tournament" in news.facts:
        return reverse("tournament", args=[news.facts["tournament"]])
    if "league" in news.facts:
        return league_path(news.facts["club"]) + (f"?season={news.facts['season']}" if "season" in news.facts else "")
    if "club" in news.facts:
        return reverse("club", args=[news.facts["club"]])
    return reverse(worded(KINDS[news.kind].page, news, None))


def holds(news: News, seat: Seat | None) -> bool:
    return (seat is not None or not news.match_id) and KINDS[news.kind].holds(news, seat)
