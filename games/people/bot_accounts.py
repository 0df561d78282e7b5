"""Accounts that a program plays: making them, and knowing which are online."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts import tokens, usernames
from accounts.models import User
from games import limits, policy
from games.errors import Malformed, Refusal
from games.people import account
from games.wording import gettext_noop

MOST_BOTS = 5
# A bot is online for this long after its last ping or API call. To save writes, it is noted only now and then.
ONLINE_FOR, NOTED_EVERY = timedelta(seconds=60), timedelta(seconds=20)


def bots_of(owner: User) -> QuerySet[User]:
    return owner.bots.filter(is_active=True).order_by("name_key")


@transaction.atomic
def make(*, owner: User, name: str) -> tuple[User, str]:
    """Returns the new bot and its token, which is its only credential because it has no password."""
    policy.require(owner, "organise")
    User.objects.lock(owner.pk)
    if not policy.can(owner, "own_bots") or bots_of(owner).count() >= MOST_BOTS:
        raise Refusal("not_possible", gettext_noop("A person can own %(most)s bots at most.", most=MOST_BOTS))
    try:
        name = usernames.free_name(name)
        limits.spend("new bots", owner.pk)
        bot = User.objects.create_user(name, is_bot=True, owner=owner, muted_until=owner.muted_until)
    except ValidationError as error:
        raise Malformed(" ".join(error.messages)) from None
    except IntegrityError:
        raise Malformed(gettext_noop("That name is taken.")) from None
    return bot, tokens.issue_token(user=bot, label="Bot")


@transaction.atomic
def renew_token(*, owner: User, bot_id: int, seed: str = "") -> str:
    policy.require(owner, "play")
    bot = _owned(owner, bot_id)
    tokens.revoke_all_tokens(user=bot)
    return tokens.issue_token(user=bot, label="Bot", seed=seed)


def delete(*, owner: User, bot_id: int) -> None:
    account.delete_account(player=_owned(owner, bot_id))


def _owned(owner: User, bot_id: int) -> User:
    if bot := bots_of(owner).filter(pk=bot_id).first():
        return bot
    raise Refusal("not_found", gettext_noop("No player has that name."))


def note_online(bot: User) -> None:
    """Extends the bot's time online. `bot` remembers the last write, so a socket's pings cost no query in between."""
    until = timezone.now() + ONLINE_FOR
    if bot.online_until is None or abs(until - bot.online_until) > NOTED_EVERY:
        bot.online_until = until
        User.objects.filter(pk=bot.pk).update(online_until=until)


def note_offline(bot: User) -> None:
    User.objects.filter(pk=bot.pk).update(online_until=None)


def online(reader: User | None) -> QuerySet[User]:
    """The online bots that the reader could challenge, the strongest first."""
    bots = User.objects.filter(policy.challengeable_by(reader), policy.of_kind("bot"), online_until__gt=timezone.now())
    return bots.select_related("rating", "owner").order_by(F("rating__score").desc(nulls_last=True), "name_key")
