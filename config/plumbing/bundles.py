"""Joins a script and all that it imports into one file. A slow phone takes longer to ask for thirty than to run them.

It knows only the forms that our modules use, and refuses any other.
"""

import re
from graphlib import TopologicalSorter
from pathlib import Path

IMPORT = re.compile(r'^import (\{(?:\s*\w+,)*\s*\w*\s*\}) from "(\.[^"]+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)
# Comments on lines of their own, which are a third of the bytes.
COMMENT = re.compile(r"^ *(/\*\*(?:(?!\*/).)*\*/|//[^\n]*)\n", re.MULTILINE | re.DOTALL)
OTHER_FORM = re.compile(r"^(import|export)\b.*", re.MULTILINE)


def bundle(script: Path) -> str:
    """Each module keeps a scope of its own. `import.meta.url` becomes the bundle's, so write it beside `script`."""
    imports: dict[Path, list[Path]] = {}
    waiting = [script.resolve()]
    while waiting:
        module = waiting.pop()
        if module not in imports:
            imports[module] = [_beside(module, link) for _, link in IMPORT.findall(module.read_text("utf-8"))]
            waiting += imports[module]
    order = list(TopologicalSorter(imports).static_order())
    names = {module: f"module${number}" for number, module in enumerate(order)}
    return "\n".join(_wrap(module, names) for module in order)


def _wrap(module: Path, names: dict[Path, str]) -> str:
    source = COMMENT.sub("", module.read_text("utf-8"))
    exported = ", ".join(name for _, name in EXPORT.findall(source))
    body = IMPORT.sub(lambda found: f"const {found[1]} = {names[_beside(module, found[2])]};", source)
    body = EXPORT.sub(r"\1", body)
    if unknown := OTHER_FORM.search(body):
        raise ValueError(f"{module.name} cannot be bundled: {unknown[0]}")
    return f"// {module.name}\nconst {names[module]} = (() => {{\n{body}\nreturn {{ {exported} }};\n}})();\n"


def _beside(module: Path, link: str) -> Path:
    return (module.parent / link).resolve()
