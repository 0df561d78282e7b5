"""Lists the commands, flags and environment settings of a checkout. Run from its root, it prints them as JSON."""

import json
import os
from importlib import import_module

import django
from django.core.management import get_commands, load_command_class
from django.core.management.base import BaseCommand

# Django's and allauth's own commands that the manual tells a host to run.
BORROWED = ("changepassword", "check", "clearsessions", "migrate", "sendtestemail")


def _arguments(command):
    """A flag by each of its spellings, and any other argument by its position."""
    actions = command.create_parser("stealtheflag", "command")._actions
    positional = [action for action in actions if not action.option_strings]
    named = {flag: action for action in actions for flag in action.option_strings}
    return {
        name: {
            "values": action.nargs,
            "required": action.required,
            "choices": action.choices and [str(choice) for choice in action.choices],
            "default": json.loads(json.dumps(action.default, default=str)),
        }
        for name, action in {**{f"argument {n}": action for n, action in enumerate(positional, 1)}, **named}.items()
    }


def commands():
    """Without the flags that Django gives every command. Of a borrowed command, only the name is ours to promise."""
    common, found = _arguments(BaseCommand()), {}
    for name, app in sorted(get_commands().items()):
        if name in BORROWED:
            found[name] = {}
        elif app in ("accounts", "games"):
            arguments = _arguments(load_command_class(app, name))
            found[name] = {flag: argument for flag, argument in arguments.items() if flag not in common}
    return found


def settings_read():
    """The variables that loading the settings asks the environment for. Only a new process can tell."""
    asked, read = set(), type(os.environ).__getitem__
    type(os.environ).__getitem__ = lambda environ, name: asked.add(name) or read(environ, name)
    import_module("config.settings")
    return sorted(name for name in asked if name.startswith("STF_") or name.endswith("_URL"))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    settings = settings_read()
    django.setup()
    print(json.dumps({"commands": commands(), "settings": settings}, indent=2))
