"""The `stealtheflag` command, which is also `manage.py`."""

import gc
import io
import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

from games.bots.thinker import ONE_THREAD

# These need only the engine, so they run with no settings, data folder or database.
STANDALONE_COMMANDS = (
    "arena",
    "balance",
    "bot",
    "minepuzzles",
    "review",
    "trainhabits",
    "trainjudge",
    "trainmaster",
    "verify",
)


def main() -> None:
    # By default Python looks for cycles after every 700 new objects, which slows the start and every move.
    gc.set_threshold(20_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Escape what the output's encoding lacks, so that printing a name or a path cannot crash a command.
        sys.stdout.reconfigure(errors="backslashreplace")
    if len(sys.argv) > 1 and sys.argv[1] in STANDALONE_COMMANDS:
        os.environ.pop("DJANGO_SETTINGS_MODULE", None)
        # Set before the command is imported, because NumPy reads its thread limits as it loads.
        os.environ.update(ONE_THREAD)
        import_module(f"games.management.commands.{sys.argv[1]}").Command().run_from_argv(sys.argv)
        return
    settings_module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        import_module(settings_module)
    except ImproperlyConfigured as fault:
        sys.exit(f"stealtheflag cannot start: {fault}")
    try:
        execute_from_command_line(sys.argv)
    except OperationalError as error:
        sys.exit(f"stealtheflag cannot use its database (DATABASE_URL, STF_DATA_DIR): {error}")
