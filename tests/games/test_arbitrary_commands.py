"""Well-formed commands with arbitrary fields: wrong ids, repeats and extremes, from any seat."""

from contextlib import suppress
from functools import cache
from random import Random

import pytest
from pydantic import TypeAdapter, ValidationError

from inglenook import Refusal
from inglenook.campaign.seats.roles import SetRoles
from inglenook.campaign.sessions import EndSession, MarkAway, MarkPresent, StartSession
from inglenook.core.view import parts_of
from inglenook.table.library import contents
from tests.support import endure, fantasy

PLAYERS = ("Gwen", "Ann", "Ben", "Cho")
ATTENDANCE = (EndSession, MarkAway, MarkPresent, SetRoles, StartSession)
WORDS = ("", "x", "Moh", "endurance", "stash", "corruption", "Water", "**: a 3", "ß" * 200)
KINDS_OF_ID = {
    "character": ("character", "other", "beside", "sides", "faces", "survivor", "survivors"),
    "seat": ("player", "owner", "to", "seat", "order", "present"),
}


@cache
def schema_of(command):
    return command.model_json_schema()


def ids_in(state):
    """Every id and name in a state, under the names of the fields that hold it."""
    found = {}

    def walk(value, field):
        if isinstance(value, str):
            found.setdefault(field.rstrip("s"), {})[value] = None
        elif hasattr(value, "_fields"):
            for name, part in value._asdict().items():
                walk(part, type(value).__name__.lower() if name == "id" else name)
        elif isinstance(value, dict):
            for key, part in value.items():
                walk(key, field)
                walk(part, "name")
        elif isinstance(value, tuple):
            for part in value:
                walk(part, field)

    walk(state, "")
    return {field: list(values) for field, values in found.items()}


class Stranger:
    """Fills in commands from their schemas, mostly with ids of the right kind."""

    def __init__(self, random, state, seats):
        self.random, self.ids = random, ids_in(state)
        self.anything = [*seats, *(id for ids in self.ids.values() for id in ids)]
        people = self.ids.get("fighter") or self.ids.get("character") or self.ids.get("survivor")
        self.ids |= dict.fromkeys(KINDS_OF_ID["character"], people)
        self.ids |= dict.fromkeys(KINDS_OF_ID["seat"], seats)

    def fields(self, command):
        self.definitions = schema_of(command).get("$defs", {})
        return self.value(schema_of(command), "")

    def value(self, schema, field):
        random = self.random
        if "$ref" in schema:
            schema = self.definitions[schema["$ref"].split("/")[-1]]
        if "anyOf" in schema:
            return self.value(random.choice(schema["anyOf"]), field)
        if "const" in schema or "enum" in schema:
            return random.choice(schema.get("enum") or [schema["const"]])
        if "properties" in schema:
            return {
                name: self.value(part, name)
                for name, part in schema["properties"].items()
                if name in schema.get("required", ()) or random.random() < 0.4
            }
        several = range(random.choice([0, 1, 1, 2, 2, 3, 21]))
        match schema["type"]:
            case "object":
                [inner] = schema.get("patternProperties", {"": None}).values()
                inner = inner or schema["additionalProperties"]
                return {self.word(field): self.value(inner, field) for _ in several}
            case "array":
                items = schema.get("prefixItems") or [schema["items"] for _ in several]
                return [self.value(item, field) for item in items]
            case "integer":
                least, most = schema.get("minimum", 0), schema.get("maximum", 666)
                return random.choice([least, most, 1, 2, 3, 6])
            case "boolean":
                return random.random() < 0.5
            case "string":
                return self.word(field)
        return None

    def word(self, field):
        fitting = self.ids.get(field) or WORDS
        return self.random.choice(self.random.choice([*[fitting] * 5, WORDS, self.anything]))


def fantasy_table(seed):
    random = Random(seed)
    negotiation = ("winner_offers", "running_offers", "brainstorm", "loser_proposes")[seed % 4]
    table = fantasy.three_heroes(
        players=("Ann", "Gwen", "Ben", "Cho"),
        gms=["Gwen"],
        seed=seed,
        sides=random.choice([2, 3, 100]),
        death=random.choice(["may_die", "must_die"]),
        negotiation=negotiation,
        pairwise=negotiation != "running_offers" and random.random() < 0.5,
    )
    table.listed(*["Moh/Ann", "Ila/Ben", "Tam/Cho"] * 3, "Ila/Cho")
    table.conflict("Moh", "Ila", "Tam")
    table.spend_entry("Tam")
    table.stake_life("Tam")
    return table


def endure_table(seed):
    table = endure.Table(PLAYERS, seed=seed, starting_endurance=(1000, 20, 2)[seed % 3])
    table.survivor("Ann", "Mara", items=["a torch"], running=1)
    return table


def play_arbitrarily(table, random, steps):
    """Half the moves are ready-made ones, to get deep, and some of those have a field changed."""
    game, played = contents(table)[0].game, set()
    stored = TypeAdapter(type(game.initial_state))
    for step in range(steps):
        before, player = contents(table)[0], random.choice([*PLAYERS, "Gwen"])
        stranger = Stranger(random, before.game_state, list(before.players()))
        kind, fields = random.choice([*game.commands.values(), *ATTENDANCE]), None
        if not before.session_state.in_session and random.random() < 0.3:
            kind = StartSession
        elif random.random() < 0.6 and (
            ready := list(game.worth_trying(before.game_state, before.context(table.seat(player))))
        ):
            moves = {}
            for move in ready:
                moves.setdefault(type(move), []).append(move)
            kind = random.choice(list(moves))
            changed = list(stranger.fields(kind).items())
            fields = dict(random.choice(moves[kind]))
            fields |= random.sample(changed, min(len(changed), random.random() < 0.3))
        try:
            command = kind(**(fields or stranger.fields(kind)))
        except ValidationError:
            continue
        with suppress(Refusal):
            table.play(player, command)
            played.add(command.type)
        after = contents(table)[0]
        if after == before:
            continue
        public = after.context("")
        game.check(after.game_state, public)
        assert all(each.name for each in game.portraits(after.game_state, public))
        assert all(each.text for each in game.returning(after.game_state, public))
        for part in parts_of(game.view):
            getattr(table.view(player), part)
        if step % 20 == 0:
            assert stored.validate_json(stored.dump_json(after.game_state)) == after.game_state
    return played


@pytest.mark.sampled
@pytest.mark.parametrize("make_table", [fantasy_table, endure_table])
@pytest.mark.parametrize("seed", range(4))
def test_any_command_is_played_or_refused_and_leaves_a_lawful_table(make_table, seed):
    assert len(play_arbitrarily(make_table(seed), Random(seed), 400)) > 15
