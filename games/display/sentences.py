"""One table of all the wording that both the server and the browser use.

Python reads it with `say`. Pages embed it, translated, with the `sentences` tag, and static/js/game/sentences.js
reads it by the same keys.
"""

from itertools import groupby
from typing import Any

from games.display import bonuses, endings, events, orders, spans

TABLE: dict[str, Any] = {
    **events.NAMES,
    **events.EVENTS,
    **endings.SENTENCES,
    "bonus_name": bonuses.NAMES,
    "bonus_effect": bonuses.EFFECTS,
    "on_a_throw": bonuses.ON_A_THROW,
    "orders_stopped": orders.STOPPED,
    "span": spans.UNITS,
}
# The browser counts points, hexes, and units of time up to this.
LARGEST_COUNT = 60


def say(path: str, /, **values: object) -> str:
    """The sentence at a dotted path such as "catch.fate.girl", filled in. The value `count` chooses its plural."""
    entry: Any = TABLE
    for key in path.split("."):
        entry = entry[key]
    return str(entry(values["count"]) if callable(entry) else entry) % values


def for_browser(entry: Any = TABLE) -> Any:
    """The table in the active language, as JSON. A plural becomes pairs of a count and the form from that count on."""
    if isinstance(entry, dict):
        return {key: for_browser(each) for key, each in entry.items()}
    if callable(entry):
        return [[next(counts), form] for form, counts in groupby(range(LARGEST_COUNT + 1), entry)]
    return entry if isinstance(entry, bool) else str(entry)
