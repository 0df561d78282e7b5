"""The rest of a frozen site: guests, banks, one device, the coach, aids, notices, a club, tournaments, a bot."""

# Readings that do not depend on the time at which they are made.
OF_A_PLAYER = ("/me", "/notices", "/webhooks", "/rulesets")


def stage(finished_id):
    """Returns the card's code, the tournaments' ids and the matches in play. Nobody here plays in another phase."""
    from games.matches.beside_play import chat
    from games.matches.starting import challenges, practice
    from games.models import Match
    from games.notices.deliveries import receivers
    from games.people import bot_accounts
    from games.study import reviews
    from tests.support.api import Api
    from tests.support.clubs import Event, make_club
    from tests.support.matches import Game, make_challenge, make_guest, make_player, share_device

    lena, omar = make_player("lena", language="de"), make_player("عمر", language="ar")
    bot = bot_accounts.make(owner=lena, name="acorn")[0]
    guest = make_guest("Pip")

    banked = Game.start(lena, bot, clock=3600, increment=30).pass_turns(2)
    assert Api(lena).put(f"/matches/{banked.id}/pin", {"at": [3, 3]}).status_code == 200
    with_guest = make_challenge(player=guest, size="small")
    challenges.accept(match_id=with_guest.pk, player=omar)
    shared = share_device(player=omar, size="small")

    lost = make_challenge(player=lena, computer="duckling", size="small", side="red")
    challenges.accept(match_id=lost.pk, player=lena)
    Game(lost.pk).resign("red")
    again = practice.try_from(source=Game(lost.pk).match, player=lena, turn=1)
    reviews.review_of(Match.objects.get(pk=finished_id), asker=lena.pk)
    assert reviews.make_due_review()

    # Off, so that no test calls it.
    receivers.turn_off(receivers.add_webhook(player=omar, url="https://hooks.example.org/1234"))

    club, cards = make_club("Mia", "Лев", "Noor", leader=lena, name="Waldkinder")
    running = Event([card.player for card in cards], club=club, rounds=2).start()
    (paired,) = running.games()
    chat.say(match_id=paired.id, player=paired.seat("red").player, text="Good luck!")
    finished = Event([lena, omar], maker=omar, system="round_robin").start().play_round()
    return {
        "card": {"code": cards[0].code, "club": club.name},
        "tournaments": {"open": Event([omar], maker=lena).id, "running": running.id, "finished": finished.id},
        "one device": [omar.username, shared.pk],
        "reviewed": finished_id,
        "in play": [banked.id, with_guest.pk, again.pk, paired.id],
    }
