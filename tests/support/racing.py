from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from games.engine import Refusal


def race(*calls):
    """Runs the calls at the same moment, each on its own connection. Gives "ok" or the refusal's code for each."""
    barrier = Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            barrier.wait()
            call()
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()
        return "ok"

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
