"""Play that reaches every command and every text field, found from the commands' own schemas.

Fields are filled at random from what the campaign holds, until the rules accept the result.
"""

import re
from collections import defaultdict
from functools import cache
from itertools import chain
from random import Random

from pydantic_core import to_json

from inglenook import Campaign, Refusal
from inglenook.campaign.catalogue import commands_of, read_command
from inglenook.campaign.deciding import decide
from inglenook.campaign.sessions import MarkPresent, StartSession
from inglenook.core.ids import id_source
from tests.support import openings

_SEAT_FIELDS = {"seat", "player", "owner", "to", "present"}
# Text that only points at something, by its name or its id, and is never kept.
_POINTERS = {
    "address",
    "character",
    "dice",
    "trait",
    "kind",
    "beside",
    "other",
    "sides",
    "group",
    "replaces",
}


@cache
def _schema(kind):
    return kind.model_json_schema()


def _choices(schema, root):
    if "$ref" in schema:
        return _choices(root["$defs"][schema["$ref"].rpartition("/")[2]], root)
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return [c for option in options for c in _choices(option, root) if c.get("type") != "null"]
    return [schema]


def _is_text(schema):
    return schema.get("type") == "string" and not schema.keys() & {"pattern", "enum", "const"}


def _text_fields(schema, root, path):
    for choice in _choices(schema, root):
        if _is_text(choice) and path.rpartition(".")[2] not in _POINTERS:
            yield path
        for item in choice.get("prefixItems") or filter(None, [choice.get("items")]):
            yield from _text_fields(item, root, path)
        for name, field in choice.get("properties", {}).items():
            yield from _text_fields(field, root, f"{path}.{name}")


def _leaves(data, path):
    if isinstance(data, dict):
        for name, value in data.items():
            yield from _leaves(value, f"{path}.{name}")
    elif isinstance(data, list):
        for value in data:
            yield from _leaves(value, path)
    else:
        yield path, data


class EveryCommand:
    """`unplayed` holds each command's type, and each text field as "type.field", until played."""

    def __init__(self, game, seats, text="Words", seed=1):
        self._kinds, self._seats, self._text = commands_of(game), seats, text
        self._random = Random(seed)
        self.unplayed = set(self._kinds)
        for name, kind in self._kinds.items():
            self.unplayed |= set(_text_fields(_schema(kind), _schema(kind), name))

    def moves(self, table, most=600):
        """Seats and legal commands. Play each before asking for the next.

        Of its three seats the host's is first, and a device must knock for each of the first two.
        """
        searched = (self._next(table.live) for _ in range(most) if self.unplayed)
        for seat, command in chain(self._opening(table), searched):
            self.unplayed -= self._covered(command)
            yield seat, command

    def _opening(self, table):
        game = table.live.state.game
        for opening in (openings.shared, getattr(openings, game.id)):
            for seat, data in opening(table, self._seats, self._text):
                if seat is None:
                    seat, ready = self._legal(table.live.state)[data["type"]][0]
                    data = ready.model_dump(mode="json") | data
                yield seat, read_command(game, data)

    def _legal(self, state):
        legal, others = defaultdict(list), state.players().keys() - self._seats
        for seat in self._seats:
            for command in state.game.legal_actions(state.game_state, state.context(seat)):
                if not any(other in command.model_dump_json() for other in others):
                    legal[command.type].append((seat, command))
        return legal

    def _covered(self, command):
        leaves = _leaves(command.model_dump(mode="json"), command.type)
        return {command.type, *(path for path, value in leaves if self._is_ours(value))}

    def _is_ours(self, value):
        return self._text[:12] in str(value)

    def _next(self, live):
        state, random = live.state, self._random
        legal = self._legal(state)
        self._learn(state, legal)
        for name in sorted({path.partition(".")[0] for path in self.unplayed}, key=_last_resort):
            for _ in range(20):
                seat, command = self._attempt(state, name, legal.get(name))
                fresh = command and self._covered(command) & self.unplayed
                if fresh and self._fits(live, seat, command):
                    return seat, command
        if not state.session_state.in_session:
            return self._seats[0], StartSession(present=tuple(state.players()))
        for absent in (seat for seat in self._seats if seat not in state.session_state.present):
            return absent, MarkPresent()
        return random.choice(legal[random.choice(sorted(legal))])

    def _learn(self, state, legal):
        """Values worth trying, by the name of the field that they might suit."""
        known = self._known = defaultdict(list)
        for _, command in (move for moves in legal.values() for move in moves[:20]):
            for path, value in _leaves(command.model_dump(mode="json"), ""):
                known[path.rpartition(".")[2].removesuffix("s")] += [value] if value else []
        for record in state.records.all():
            known[record.type.rpartition("_")[2]].append(record.id)
        for field in _POINTERS - {"kind", "trait"}:
            known[field] = known[field] or known["character"]
        for field in _SEAT_FIELDS:
            known[field] = self._seats
        ids = re.findall(r'"([0-9a-f]{14})"', to_json(state.game_state).decode())
        self._ids = sorted(set(ids) - set(state.players())) or self._seats

    def _attempt(self, state, name, legal):
        random, schema = self._random, _schema(self._kinds[name])
        seat, data = random.choice(self._seats), self._value(schema, schema, name)
        if legal and random.random() < 0.7:
            seat, ready = random.choice(legal)
            leaves = _leaves(data, name)
            texts = {path.split(".")[1] for path, value in leaves if self._is_ours(value)}
            data = ready.model_dump(mode="json") | {field: data[field] for field in texts}
        try:
            return seat, read_command(state.game, {**data, "type": name})
        except Refusal:
            return seat, None

    def _value(self, schema, root, path):
        random, name = self._random, path.rpartition(".")[2]
        schema = random.choice(_choices(schema, root))
        kind, known = schema.get("type"), self._known[name.removesuffix("s")]
        if "enum" in schema or "const" in schema:
            return random.choice(schema.get("enum") or [schema["const"]])
        if _is_text(schema) and name not in _POINTERS:
            reused = known and random.random() < 0.2
            ours = f"{self._text} {random.randrange(999)}"[: schema.get("maxLength")]
            return random.choice(known) if reused else ours
        if kind == "string":
            return random.choice(known if known and random.random() < 0.9 else self._ids)
        if kind == "array":
            count = max(schema.get("minItems", 1), random.randint(1, 2))
            items = schema.get("prefixItems") or [schema["items"]] * count
            return [self._value(item, root, path) for item in items]
        if kind == "object":
            return {
                field: self._value(inner, root, f"{path}.{field}")
                for field, inner in schema.get("properties", {}).items()
                if field in schema.get("required", ())
                or random.random() < self._odds(f"{path}.{field}")
            }
        return random.random() < 0.5 if kind == "boolean" else random.randint(1, 3)

    def _odds(self, path):
        return 0.9 if any(unplayed.startswith(path) for unplayed in self.unplayed) else 0.3

    def _fits(self, live, seat, command):
        """The rules accept it, and it leaves roles, the host and the bystander as they are."""
        state = live.state
        try:
            if command.type == "undo":
                return command.retract(live.latest, state.context(seat), "trial")
            trial = state.context(seat, new_id=id_source(seed=0))
            after = decide(state, command, trial, "trial", None).state
        except Refusal:
            return False
        before, host = state.players(), after.players()[self._seats[0]]
        same = all(
            (old.host, old.gm, old.retired) == (new.host, new.gm, new.retired)
            for old, new in zip(before.values(), after.players().values(), strict=False)
        )
        needed = {host.id, *list(before)[3:4]}
        return same and (needed <= after.session_state.present) == after.session_state.in_session


def full_table(server, game, **options):
    """A table in session, everyone's device by role, and the `EveryCommand` to play there."""
    names = ["Gwen", "Ann", "Ben", "Zed"]
    campaign = Campaign(game, names, gms=names[:1], seed=1)
    campaign.start_session()
    table, seats = server.site.tables.open(server.adopt(campaign)), [*map(campaign.seat, names)]
    links = {"host": seats[0], "player": seats[1], "bystander": seats[3]}
    links |= {"display": "display", "guest": "invite"}
    devices = {who: server.client().enter(server.link(table.id, to)) for who, to in links.items()}
    knockers = (server.client(), server.client(), devices["guest"])
    for guest, seat in zip(knockers, seats, strict=False):
        guest.enter(server.link(table.id, "invite"))
        guest.ok(f"/api/campaigns/{table.id}/knocks", seat=seat)
    return table, devices, EveryCommand(game, seats[:3], **options)


def _last_resort(name):
    """What takes something away waits until the rest have had their use of it."""
    return bool(re.match("remove|delete|discard|drop|lose|undo|end|let_go", name)), name
