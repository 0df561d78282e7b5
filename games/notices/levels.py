"""The plain choices of how much a channel tells. Only the topics' switches are stored, and a level is read off them."""

from collections.abc import Container

from games.notices.kinds import OFF_BY_DEFAULT, TOPICS

USUAL, NEEDED, NOTHING = LEVELS = ("usual", "needed", "nothing")
# What a channel is at if its switches match no level.
OWN = "own"
NEEDS_AN_ANSWER = ("turn", "reminder", "challenged", "draw_offered", "tournament")


def switches_of(channel: str, level: str) -> dict[str, bool]:
    wanted = {USUAL: TOPICS, NEEDED: NEEDS_AN_ANSWER, NOTHING: ()}[level]
    names = {f"{channel}.{topic}": topic for topic in TOPICS}
    return {name: topic in wanted and name not in OFF_BY_DEFAULT for name, topic in names.items()}


def level_of(channel: str, turned_on: Container[str]) -> str:
    def fits(level: str) -> bool:
        return all((name in turned_on) == is_on for name, is_on in switches_of(channel, level).items())

    return next(filter(fits, LEVELS), OWN)
