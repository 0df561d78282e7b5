"""Eight logged-out clients that ask a server on loopback for one page in a loop, for 30 s: PORT PATH [BODY]."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection


def ask_again_and_again(port, path, body=None):
    connection, until = HTTPConnection("127.0.0.1", int(port)), time.monotonic() + 30
    while time.monotonic() < until:
        connection.request("POST" if body else "GET", path, body)
        connection.getresponse().read()


if __name__ == "__main__":
    print("Asking.", flush=True)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: ask_again_and_again(*sys.argv[1:]), range(8)))
