"""More of a frozen site: a child, outfits, orders, a league, other rules, and the owner's own texts."""

CONTACT = "warden@example.org"


def stage():
    """Returns what to look for, and the matches in play. Nobody here plays in another phase."""
    from games.matches.starting import challenges
    from games.models import RuleSet, SiteText
    from games.people import acquaintances, parents
    from tests.support.api import Api
    from tests.support.clubs import League
    from tests.support.matches import Game, make_challenge, make_child, make_player
    from tests.support.pages import browser_of
    from tests.support.workshop import ACTIONS, RULES, workshop_record

    ines, kofi, child = make_player("ines"), make_player("kofi"), make_child("mila")
    looks = {"name": "priya", "hair": "pink", "skin": "deep", "hat": "straw"}
    three = {f"child{n}-{part}": value for n in (1, 2, 3) for part, value in looks.items()}
    three |= {"child1-name": "kofi", "child3-name": "jun"}
    assert browser_of(ines).post("/account/three/", three).status_code == 302
    ines.refresh_from_db()
    acquaintances.follow(player=kofi, other=ines)

    parents.allow(child=child, name=ines.username)
    unhurried = make_challenge(player=ines, opponent=child.username, size="small", side="blue", clock=None)
    challenges.accept(match_id=unhurried.pk, player=child)
    orders = {"goals": [{"child": "blue1", "to": "flag"}], "version": Game(unhurried.pk).view("blue")["version"]}
    assert Api(ines).put(f"/matches/{unhurried.pk}/orders", orders).json()["goals"]

    RuleSet.objects.create(pk="owls", name="Owls", editions=[RULES.to_json()])
    other_rules = Game.start(kofi, ines, record=workshop_record()).follow(ACTIONS[:5])
    (paired,) = League([kofi, make_player("uma")]).advance().games()
    SiteText.objects.create(pk=1, contact=CONTACT)
    return {"child": child.username, "contact": CONTACT, "in play": [unhurried.pk, other_rules.id, paired.id]}
