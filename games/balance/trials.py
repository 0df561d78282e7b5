"""Try this set: the worker plays simulated matches of a draft, one at a time, in a process of the lowest priority."""

import atexit
import logging
from collections import Counter

from django.utils import timezone

from games.balance.sums import sums_of
from games.bots.thinker import NoAnswer, PlayerFailed, Thinker
from games.engine import Rules
from games.models import RuleSet, Trial
from games.models.leases import TRIALS

logger = logging.getLogger(__name__)
MATCHES, USUAL_MATCHES = range(1, 1001), 300
MOST_FAILURES = 3

thinker = Thinker(niceness=19)
atexit.register(thinker.stop)


def start(ruleset: RuleSet, *, size: str, matches: int) -> None:
    """It replaces the set's last trial, even one that is running."""
    Trial.objects.filter(ruleset=ruleset).delete()
    rules = ruleset.drafted_rules(size).to_json()
    Trial.objects.create(ruleset=ruleset, rules=rules, size=size, wanted=matches, due_at=timezone.now())


def play_a_match() -> int:
    if not (claimed := TRIALS.claim(TRIALS.due(), 1)):
        return 0
    [trial] = claimed
    # Each trial has woods and dice of its own, so that trying again is new evidence.
    seed = trial.pk * len(MATCHES) + trial.played
    try:
        facts = thinker.ask("games.lab.simulation:simulate", Rules.from_json(trial.rules), trial.size, seed)
    except (NoAnswer, PlayerFailed) as fault:
        logger.error("The trial of the rule set %s failed: %s", trial.ruleset_id, fault)
        is_hopeless = isinstance(fault, PlayerFailed) or trial.failures + 1 >= MOST_FAILURES
        TRIALS.release(claimed, None if is_hopeless else timezone.now(), failures=trial.failures + 1)
    else:
        sums = Counter(trial.sums) + sums_of(facts)
        TRIALS.release(claimed, timezone.now() if sums["matches"] < trial.wanted else None, sums=sums)
    return 1
