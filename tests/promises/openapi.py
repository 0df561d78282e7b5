"""Finds what a newer OpenAPI spec has lost: anything on which a program written for the older one may rely.

To promise what has been added: python -m tests.promises.openapi
"""

import json
import os
import sys
from pathlib import Path

BASELINE = Path(__file__).with_name("openapi.json")
FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")


def losses(old, new):
    return list(Comparison(old, new).of_operations())


class Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def of_operations(self):
        for path, operations in self.old["paths"].items():
            for method, old in operations.items():
                where = f"{method.upper()} {path}"
                if new := self.new["paths"].get(path, {}).get(method):
                    yield from self._of_operation(where, old, new)
                else:
                    yield f"{where} is gone"

    def _of_operation(self, where, old, new):
        if old.get("operationId") != new.get("operationId"):
            yield f"{where} has another operationId"
        if new.get("security") and any(way not in new["security"] for way in old.get("security") or [None]):
            yield f"{where} has lost a way to log in"
        yield from self._of_schema(f"{where} parameters", _parameters(old), _parameters(new), sent=True)
        old_body, new_body = old.get("requestBody", {}), new.get("requestBody", {})
        if new_body.get("required") and not old_body.get("required"):
            yield f"{where} body is now required"
        yield from self._of_content(f"{where} body", old_body, new_body, sent=True)
        for status, answer in old["responses"].items():
            if status in new["responses"]:
                yield from self._of_content(f"{where} answer {status}", answer, new["responses"][status], sent=False)
            else:
                yield f"{where} answer {status} is gone"

    def _of_content(self, where, old, new, sent):
        for kind, content in old.get("content", {}).items():
            if kind in new.get("content", {}):
                yield from self._of_schema(where, content["schema"], new["content"][kind]["schema"], sent)
            else:
                yield f"{where} is no longer {kind}"

    def _of_schema(self, where, old, new, sent):
        """Each shape that it could have must live on in one of the new ones. `sent` is for what clients send."""
        olds, news = _shapes(self.old, old), _shapes(self.new, new)
        for shape in olds:
            alike = [other for other in news if other.get("type") == shape.get("type") or (sent and not other)]
            found = [list(self._of_shape(where, shape, other, sent)) if other else [] for other in alike]
            yield from min(found, key=len, default=[f"{where} can no longer be {shape.get('type', 'anything')}"])
        if not sent and all("type" in shape for shape in olds):
            for kind in {shape.get("type") for shape in news} - {shape["type"] for shape in olds}:
                yield f"{where} can now be {kind or 'anything'}"

    def _of_shape(self, where, old, new, sent):
        old_values, new_values = _values(old), _values(new)
        if new_values is not None:
            yield from (
                f"{where} has lost the value {value!r}" for value in old_values or [] if value not in new_values
            )
        for name, inner in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self._of_schema(f"{where}.{name}", inner, new["properties"][name], sent)
            else:
                yield f"{where}.{name} is gone"
        for key in ("items", "additionalProperties"):
            if isinstance(old.get(key), dict):
                inner = new[key] if isinstance(new.get(key), dict) else {}
                yield from self._of_schema(f"{where}[]", old[key], inner, sent)
        was, now = set(old.get("required", [])), set(new.get("required", []))
        if sent:
            yield from (f"{where}.{name} is now required" for name in sorted(now - was))
            yield from _stricter(where, old, new)
        else:
            kept = was & new.get("properties", {}).keys()
            yield from (f"{where}.{name} may now be missing" for name in sorted(kept - now))


def _stricter(where, old, new):
    for key in new.keys() & {*FLOORS, *CEILINGS, "pattern"}:
        if key not in old or (
            new[key] > old[key] if key in FLOORS else new[key] < old[key] if key in CEILINGS else new[key] != old[key]
        ):
            yield f"{where} has a stricter {key}"
    if _values(old) is None and _values(new) is not None:
        yield f"{where} now takes only some values"
    was, now = old.get("default"), new.get("default")
    # A body's default gains a key with each new optional field.
    now = {key: now.get(key) for key in was} if isinstance(was, dict) and isinstance(now, dict) else now
    if "default" in old and now != was:
        yield f"{where} has another default"


def _shapes(spec, schema):
    if "$ref" in schema:
        return _shapes(spec, spec["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
    if choices := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        default = {"default": schema["default"]} if "default" in schema else {}
        return [shape | default for choice in choices for shape in _shapes(spec, choice)]
    return [{key: value for key, value in schema.items() if key not in ("title", "description")}]


def _values(shape):
    return [shape["const"]] if "const" in shape else shape.get("enum")


def _parameters(operation):
    given = {f"{one['in']}:{one['name']}": one for one in operation.get("parameters", [])}
    required = [name for name, one in given.items() if one.get("required")]
    return {"type": "object", "properties": {name: one["schema"] for name, one in given.items()}, "required": required}


def current_spec():
    from django.test import Client

    return Client().get("/api/v1/openapi.json", headers={"Host": "localhost"}).json()


if __name__ == "__main__":
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    spec = current_spec()
    if lost := BASELINE.exists() and losses(json.loads(BASELINE.read_text()), spec):
        sys.exit("\n".join(["Not written, because the spec has lost something:", *lost]))
    BASELINE.write_text(json.dumps(spec, indent=1, sort_keys=True) + "\n")
