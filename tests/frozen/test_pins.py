"""Each stored schema is pinned to its version. See scripts/pins.py."""

import hashlib
import json
from typing import Annotated, Literal, NamedTuple

import pytest
from pydantic import Field

from inglenook.core.events import Stored
from scripts.pins import fault_in, faults, pin_of, pinned, released_pins, stored_types

# What a release stored cannot change. A new release adds a line; no line is ever edited.
DIGESTS = {
    "1.0.0-whole": "af36bd0140cfa7f6",
    "1.1.0": "b5cf3fac81f89a31",
    "1.2.0": "baf19a44bab02bfd",
}


def test_what_was_stored_still_reads_the_same():
    found = list(faults())
    assert not found, "\n".join(found)


def test_every_stored_type_is_pinned():
    unpinned = [name for name, kind in stored_types().items() if pinned(name) != pin_of(kind)]
    assert not unpinned, f"Run `python -m scripts.pins` and commit what it writes, for {unpinned}."


def test_no_released_pin_is_edited():
    digests = {
        release: hashlib.sha256(json.dumps(pins, sort_keys=True).encode()).hexdigest()[:16]
        for release, pins in released_pins().items()
    }
    assert digests == DIGESTS, "Put the release's pins back, and raise the type's version instead."


def test_every_field_is_stored_under_a_name():
    for name, kind in stored_types().items():
        fields = pin_of(kind)["fields"]
        unnamed = [path for path, field in fields.items() if "unnamed fields" in field["holds"]]
        assert not unnamed, f"{name} stores a bare tuple at {unnamed}. Give its fields names."
        if name.startswith(("record.", "journal.")):
            message = f"{name} would store a tuple as a bare array. Make it a `Model`."
            assert "prefixItems" not in json.dumps(kind.model_json_schema()), message


def event_holding(**fields):
    """An event whose one field is a named tuple of these. A pair is a type and a default."""
    annotations = {n: f[0] if isinstance(f, tuple) else f for n, f in fields.items()}
    inner = NamedTuple("Inner", list(annotations.items()))
    inner._field_defaults = {n: f[1] for n, f in fields.items() if isinstance(f, tuple)}

    class Changed(Stored):
        settings: inner

    return Changed


THEN = {"sides": Annotated[int, Field(le=20)], "death": (Literal["off", "on"], "off")}


@pytest.mark.parametrize(
    ("now", "cause"),
    [
        ({"death": THEN["death"]}, ".settings.sides is gone"),
        (THEN | {"sides": str}, "no longer holds int"),
        (THEN | {"sides": Annotated[int, Field(le=12)]}, "tighter limit"),
        (THEN | {"death": (Literal["off"], "off")}, "no longer holds 'on'"),
        (THEN | {"death": (Literal["off", "on"], "on")}, "another default"),
        ({"luck": int} | THEN, "is new and has no default"),
    ],
)
def test_a_changed_field_fails_until_it_has_an_upgrade(now, cause):
    earlier, changed = [pin_of(event_holding(**THEN))], event_holding(**now)
    fault = fault_in("changed", changed, earlier)
    assert cause in fault
    assert "set `version = 2`" in fault
    changed.version = 2
    assert "Give it an `upgrade`" in fault_in("changed", changed, earlier)
    changed.upgrade = lambda data, version: data
    assert fault_in("changed", changed, earlier) is None


def test_a_field_with_a_default_a_new_choice_and_a_wider_limit_need_no_upgrade():
    wider = {"sides": int, "death": (Literal["off", "on", "slow"], "off"), "luck": (int, 0)}
    assert fault_in("wider", event_holding(**wider), [pin_of(event_holding(**THEN))]) is None
