"""How long a round of a large Swiss takes to pair and to start, on a database of its own.

python -m tests.benchmarks.swiss [entrants]
"""

import os
import random
import sys
import tempfile
import time

import django

ROUNDS = 9


def main(count):
    from django.core.management import call_command
    from django.db import transaction

    from accounts.models import User
    from games.contests.tournaments import making, pairings
    from games.models import Entry

    call_command("migrate", verbosity=0)
    tournament, chance = making.save_new(making.Plan("Benchmark", "swiss")), random.Random(1)
    players = [User.objects.create(username=f"entrant{number}") for number in range(count)]
    Entry.objects.bulk_create(Entry(tournament=tournament, player=one, number=one.pk) for one in players)
    for _ in range(ROUNDS):
        began = time.perf_counter()
        with transaction.atomic():
            pairs = pairings.next_pairs(tournament)
            paired = time.perf_counter()
            pairings.start_matches(tournament, pairs)
        started = time.perf_counter()
        print(f"Round {tournament.round}: paired in {paired - began:.2f} s, and begun after {started - began:.2f} s")
        with transaction.atomic():
            for pairing in tournament.pairings.filter(result=""):
                pairing.result = chance.choice(("red", "blue") * 10 + ("draw",))
                pairing.save()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(STF_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="config.settings", DATABASE_URL="", REDIS_URL="")
        django.setup()
        main(int(sys.argv[1]) if sys.argv[1:] else 500)
