"""Lists the public Python names of this checkout with their arguments, for the promise that they keep working.

At a release: python -m tests.promises.python_names
"""

import importlib
import inspect
import json
import os
import pkgutil
from pathlib import Path

FROZEN = Path(__file__).with_name("python_names.json")
PROMISED = ("games.engine", "games.bots", "games.gym", "games.models", "games.services", "accounts.models")


def arguments_of(thing):
    """As a caller sees them: `name`, `name=` with a default, and `*` before those that must be named."""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:
        return []
    marks = {
        inspect.Parameter.KEYWORD_ONLY: "*:",
        inspect.Parameter.VAR_POSITIONAL: "*",
        inspect.Parameter.VAR_KEYWORD: "**",
    }
    return [marks.get(one.kind, "") + one.name + ("" if one.default is one.empty else "=") for one in parameters]


def names_in(module):
    """Each public function, class and method with its arguments. Attributes and exported constants have None."""
    for name, thing in vars(module).items():
        is_own = getattr(thing, "__module__", None) == module.__name__ and is_code(thing)
        if not name.startswith("_") and (is_own or name in getattr(module, "__all__", ())):
            yield name, arguments_of(thing) if is_code(thing) else None
            for member in vars(thing) if is_own and inspect.isclass(thing) else ():
                if not member.startswith("_"):
                    value = getattr(thing, member, None)
                    yield f"{name}.{member}", arguments_of(value) if inspect.isfunction(value) else None


def is_code(thing):
    return inspect.isclass(thing) or inspect.isfunction(inspect.unwrap(thing))


def current_names():
    modules = []
    for package in map(importlib.import_module, PROMISED):
        inner = pkgutil.walk_packages(getattr(package, "__path__", []), f"{package.__name__}.")
        modules += [package, *(importlib.import_module(found.name) for found in inner)]
    return {module.__name__: dict(names_in(module)) for module in modules}


if __name__ == "__main__":
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    frozen = json.loads(FROZEN.read_text()) if FROZEN.exists() else {}
    # What has been promised stays as it was promised.
    for module, names in current_names().items():
        frozen[module] = names | frozen.get(module, {})
    lines = (f" {json.dumps(module)}: {json.dumps(names, sort_keys=True)}" for module, names in sorted(frozen.items()))
    FROZEN.write_text("{\n" + ",\n".join(lines) + "\n}\n")
