"""`make test`: every test, on SQLite and on a PostgreSQL and Redis of its own, three passes at a time.

What this machine cannot run is left out and named. With TEST_EVERYTHING=1, leaving anything out is a failure.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support.services import Postgres, Redis, chromium_program

SERVER_TESTS = "not browser and not hosting and not once"
# Browsers and servers often wait for each other, so three passes are needed to keep two cores busy.
AT_ONCE = 3
# The first with a JUnit reporter and the present form of mocked timers.
OLDEST_NODE = (20, 11)


def pytest_command(marks, *paths):
    options = ["-q", "--tb=short", "--durations=5", "--junitxml={report}"]
    return [sys.executable, "-m", "pytest", *options, "-m", marks, *map(str, paths)]


def python_passes(services):
    """The longest come first, and the long ones are halved, so that both cores have work to the end."""
    browser = sorted(Path("tests/browser").rglob("test_*.py"))
    not_browser = "--ignore=tests/browser"
    yield "hosting tests", pytest_command("hosting", not_browser), {}
    yield "browser tests, first half", pytest_command("browser", *browser[::2]), {}
    yield "browser tests, second half", pytest_command("browser", *browser[1::2]), {}
    yield "scans of every route", pytest_command("once", "tests/security"), {}
    if services:
        yield "server tests on PostgreSQL and Redis", pytest_command(SERVER_TESTS, not_browser), services
    of_play = ("tests/engine", "tests/bots", "tests/contests")
    the_rest = [f"--ignore={path}" for path in ("tests/browser", "tests/security", *of_play)]
    yield "other tests that need only one database", pytest_command("once", *the_rest), {}
    yield "tests of the engine, the bots and contests", pytest_command("once", *of_play), {}
    yield "server tests on SQLite", pytest_command(SERVER_TESTS + " and not alike" * bool(services), not_browser), {}


def node_command():
    reporters = ["--test-reporter=dot", "--test-reporter-destination=stdout"]
    reporters += ["--test-reporter=junit", "--test-reporter-destination={report}"]
    return ["node", "--test", *reporters, *sorted(map(str, Path("tests/js").rglob("*.test.js")))]


def has_node():
    if not shutil.which("node"):
        return False
    version = subprocess.run(["node", "--version"], capture_output=True, text=True).stdout
    return tuple(map(int, version.lstrip("v").split(".")[:2])) >= OLDEST_NODE


def run_pass(title, command, variables, report):
    """Returns the exit code, and each test's outcome with the reason if it was skipped."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("TEST_")}
    print(f"Running {title} ...", flush=True)
    command = [word.replace("{report}", str(report)) for word in command]
    done = subprocess.run(
        command, env=inherited | variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    print(f"\n===== {title} =====\n{done.stdout}", flush=True)
    cases = ElementTree.parse(report).iter("testcase") if report.exists() else ()
    return done.returncode, [outcome_of(case) for case in cases]


def outcome_of(case):
    if case.find("failure") is not None or case.find("error") is not None:
        return "failed", ""
    skipped = case.find("skipped")
    return ("passed", "") if skipped is None else ("skipped", skipped.get("message"))


def get_chromium():
    if not chromium_program():
        print("No Chromium is installed; asking Playwright for its own ...", flush=True)
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(
                [sys.executable, "-m", "playwright", "install", "chromium"], capture_output=True, timeout=300
            )


def real_services(stack, left_out):
    """The variables for a pass on PostgreSQL and Redis: those given, or those of a pair started here."""
    variables = {name: os.environ.get(name) for name in ("TEST_DATABASE_URL", "TEST_REDIS_URL")}
    # Autovacuum sees no uncommitted rows, and so would have large tests planned for empty tables.
    for name, start in zip(variables, (lambda: Postgres(fsync="off", autovacuum="off"), Redis), strict=True):
        try:
            variables[name] = variables[name] or stack.enter_context(start()).url
        except pytest.skip.Exception as missing:
            left_out.append(f"the pass on PostgreSQL and Redis: {missing.msg}")
            return {}
    return variables


def main():
    get_chromium()
    left_out = []
    with ExitStack() as stack:
        reports = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        passes = list(python_passes(real_services(stack, left_out)))
        if has_node():
            passes.append(("JavaScript tests", node_command(), {}))
        else:
            left_out.append("the JavaScript tests: they need Node {}.{} or later".format(*OLDEST_NODE))
        with ThreadPoolExecutor(AT_ONCE) as pool:
            results = list(pool.map(lambda one: run_pass(*one, reports / f"{one[0]}.xml"), passes))

    outcomes = [outcome for _, cases in results for outcome in cases]
    reasons = Counter(reason for kind, reason in outcomes if kind == "skipped")
    left_out += [f"{count} tests: {reason}" for reason, count in reasons.items()]
    for line in left_out:
        print(f"LEFT OUT: {line}")
    totals = Counter(kind for kind, _ in outcomes)
    print(f"{totals['passed']} passed, {totals['failed']} failed, {totals['skipped']} skipped")
    return int(any(code for code, _ in results) or bool(left_out and os.environ.get("TEST_EVERYTHING")))


if __name__ == "__main__":
    sys.exit(main())
