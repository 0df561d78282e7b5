import json

import pytest

from tests.promises.openapi import BASELINE, current_spec, losses

pytestmark = pytest.mark.once
ACTIONS = ("paths", "/api/v1/matches/{id}/actions", "post")
EVENTS = ("paths", "/api/v1/matches/{id}/events", "get")
SCHEMAS = ("components", "schemas")
GONE = object()


def baseline_with(keys=(), value=GONE):
    spec = holder = json.loads(BASELINE.read_text())
    for key in keys[:-1]:
        holder = holder[key]
    if keys and value is GONE:
        del holder[keys[-1]]
    elif keys:
        holder[keys[-1]] = value
    return spec


def test_the_api_has_lost_nothing():
    assert losses(baseline_with(), current_spec()) == []


def test_all_that_the_api_offers_is_promised():
    assert losses(current_spec(), baseline_with()) == [], "Run: python -m tests.promises.openapi"


@pytest.mark.parametrize(
    ("keys", "value", "complaint"),
    [
        (ACTIONS[:2], GONE, "actions is gone"),
        ((*ACTIONS, "responses", "409"), GONE, "answer 409 is gone"),
        ((*ACTIONS, "security", 0), GONE, "lost a way to log in"),
        ((*ACTIONS, "operationId"), "act", "another operationId"),
        ((*EVENTS, "parameters", 1), GONE, "query:after is gone"),
        ((*EVENTS, "parameters", 1, "required"), True, "query:after is now required"),
        ((*SCHEMAS, "View", "properties", "dice"), GONE, ".dice is gone"),
        ((*SCHEMAS, "View", "properties", "turn"), {"type": "string"}, ".turn can no longer be integer"),
        ((*SCHEMAS, "View", "properties", "turn"), {"anyOf": [{"type": "integer"}, {"type": "null"}]}, "now be null"),
        ((*SCHEMAS, "View", "required"), [], ".turn may now be missing"),
        ((*SCHEMAS, "NewMatch", "properties", "size", "enum"), ["standard"], "lost the value 'large'"),
        ((*SCHEMAS, "NewMatch", "properties", "size", "default"), "small", "another default"),
        ((*SCHEMAS, "NewMatch", "required"), ["size"], ".size is now required"),
        ((*SCHEMAS, "MoveAction", "properties", "halt"), GONE, ".action.halt is gone"),
        ((*SCHEMAS, "PlanRequest", "properties", "via", "maxItems"), 2, "stricter maxItems"),
    ],
)
def test_each_kind_of_loss_is_found(keys, value, complaint):
    found = losses(baseline_with(), baseline_with(keys, value))
    assert any(complaint in loss for loss in found), found


@pytest.mark.parametrize(
    ("keys", "value"),
    [
        (("paths", "/api/v1/weather"), {"get": {"responses": {}}}),
        ((*SCHEMAS, "View", "properties", "weather"), {"type": "string"}),
        ((*SCHEMAS, "NewMatch", "properties", "size", "enum"), ["small", "standard", "large", "huge"]),
        ((*SCHEMAS, "PlanRequest", "properties", "via", "maxItems"), 99),
        ((*ACTIONS, "description"), "In other words."),
    ],
)
def test_an_addition_is_no_loss(keys, value):
    assert losses(baseline_with(), baseline_with(keys, value)) == []
