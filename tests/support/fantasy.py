"""A table of Persistent Fantasy at which tests read like play."""

from itertools import cycle, product

import pytest

from inglenook import Campaign, Refusal
from inglenook.campaign.view.hand import Hand
from inglenook.core.moves import placed
from inglenook.games.persistent_fantasy import GAME, ChangeTrait
from inglenook.table.library import contents
from tests.support.moves import Screen

_DEATHS = ("off", "may_die", "must_die")
_APART = [
    *(
        {"negotiation": n, "pairwise": p}
        for n in ("winner_offers", "loser_proposes", "brainstorm")
        for p in (False, True)
    ),
    *(
        {"negotiation": "running_offers", "running_offerer": who}
        for who in ("anyone", "leader", "trailing")
    ),
]
_TOGETHER = [
    {"negotiation": n, "together": True, "veto_harm": "half"}
    for n in ("winner_offers", "loser_proposes", "brainstorm", "running_offers")
]
NEGOTIATIONS = _APART + _TOGETHER
VARIANTS = [
    {"death": d, **n} for d, n in (*product(_DEATHS, _APART), *zip(cycle(_DEATHS), _TOGETHER))
]


class Table(Campaign):
    """Any command is a method, played by Ann, the host, unless `by` names someone else."""

    def __init__(self, players=("Ann", "Ben", "Cho"), gms=(), seed=1, **settings):
        super().__init__(GAME, players, gms=gms, seed=seed)
        self._names = {self.seat(player): player for player in players}
        if settings:
            self.change_settings(**settings)
        self.start_session()

    def __getattr__(self, type):
        if type not in GAME.commands:
            raise AttributeError(type)

        def play(character=None, trait=None, /, by="Ann", **fields):
            fields |= {k: v for k, v in {"character": character, "trait": trait}.items() if v}
            for field in {"player", "to", "owner"} & fields.keys():
                fields[field] = self._seats.get(fields[field], fields[field])
            made = self.play(by, GAME.commands[type](**fields))
            try:
                GAME.check(self.state, contents(self)[0].context(""))
            except Refusal as fault:
                pytest.fail(f"{type} was allowed. {fault}")
            return made

        return play

    @property
    def state(self):
        return contents(self)[0].game_state

    @property
    def seen(self):
        return self.view("Ann")

    @property
    def the_list(self):
        return [f"{entry.name}/{self._names[entry.player]}" for entry in self.seen.the_list]

    @property
    def cast(self):
        steps = self.seen.casting.steps
        return [f"{part.name}/{self._names[part.player]}" for step in steps for part in step.cast]

    @property
    def story(self):
        return "\n".join(self.journal("Ann"))

    def hero(self, player, name, **traits):
        self.create_character(name=name, traits=_traits(traits), by=player)

    def npc(self, name, **traits):
        """A name in lower case is a description."""
        self.create_npc(
            traits=_traits(traits), **{"name" if name[0].isupper() else "description": name}
        )

    def listed(self, *entries):
        for entry in entries:
            character, player = entry.split("/")
            if not any(sheet.name == character for sheet in self.seen.everyone.values()):
                self.npc(character, grit=2)
            self.add_entry(character, player=player)

    def group(self, *members, **fields):
        pairs = [member.split("/") for member in members]
        members = [{"character": name, "player": self.seat(player)} for name, player in pairs]
        return self.declare_group(members=members, **fields)

    def next_session(self, *present):
        self.end_session()
        self.start_session(present or None)

    def sheet(self, name):
        return next(sheet for sheet in self.seen.everyone.values() if sheet.name == name)

    def traits(self, name):
        return {trait.name: trait.value for trait in self.sheet(name).traits}

    def player(self, name):
        return self._names.get(self.sheet(name).player)

    def fighter(self, name):
        return self.seen.conflict.fighters[self.sheet(name).id]

    def conflict(self, *sides, by="Ann"):
        self.open_conflict(sides=sides, by=by)

    def throw(self, hands):
        """Roll these faces: a word for each character, in order of joining."""
        rolls = [fighter.rolls for fighter in self.seen.conflict.fighters.values()]
        assert [len(hand) for hand in hands.split()] == rolls
        self.dice.script(*map(int, hands.replace(" ", "")))
        self.roll(anyway=True)

    def offer(self, character, *grants, **fields):
        grants = [
            dict(zip(("character", "name", "value", "kind"), g, strict=False)) for g in grants
        ]
        return self.make_offer(character, grants=grants, **fields)

    def adjust(self, character, trait, by):
        self.play("Ann", ChangeTrait(character=character, trait=trait, by=by))

    def oracle_offers(self):
        return [each.text for each in GAME.returning(self.state, contents(self)[0].context(""))]

    def loose_ends(self):
        return list(self.questions.values())

    @property
    def questions(self):
        """By each that the rules leave open, the command that answers it."""
        state = contents(self)[0]
        hand = Hand(state, state.context(self.seat("Ann"))._replace(spoken_for=(self.seat("Ann"),)))
        pages = (move for id in self.state.characters for move in hand.about(id))
        ends = placed((*hand.present(), *pages), "loose end")
        return {move.hint: move.command["type"] for move in reversed(ends) if not move.barred}

    def move(self, player, label):
        """Of the present step, or None."""
        return next((m for m in Screen(self, player).moves if m.label.startswith(label)), None)

    @property
    def board(self):
        [shown] = self.seen.build_boards()
        return shown


def _traits(traits):
    """`blade=(2, "corruption")` gives a trait its kind."""
    pairs = {name: v if isinstance(v, tuple) else (v, "plain") for name, v in traits.items()}
    return [{"name": name, "value": value, "kind": kind} for name, (value, kind) in pairs.items()]


def three_heroes(**settings):
    table = Table(**settings)
    table.hero("Ann", "Moh", shaman=3, desert=4, fisher=1)
    table.hero("Ben", "Ila", duellist=5, proud=2, quick=1)
    table.hero("Cho", "Tam", haggler=4, roads=3, luck=2)
    return table


def moh_beats_ila(table):
    """With two successes."""
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "shaman")
    table.invoke("Ila", "proud")
    table.throw("651 21")
    return table
