"""Games for the tests to install: one with nothing but rules, and several with a fault."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from inglenook.authoring import Command, Event, Game, Line, Name, Plugin, View, by_type


class Counted(Event):
    type: Literal["counted"] = "counted"
    name: str
    how_many: int

    def evolve(self, total):
        return total + self.how_many

    def tell(self, total, players):
        yield Line(text=f"{self.name} make {total + self.how_many}.", weight="story")


class CountThings(Command):
    type: Literal["count_things"] = "count_things"
    how_many: Annotated[int, Field(ge=1, le=9)] = 1
    name: Name

    def decide(self, total, context):
        yield Counted(name=self.name, how_many=self.how_many)


class Opaque:
    pass


class OpaqueView(View):
    @cached_property
    def thing(self) -> Opaque:
        return Opaque()


class OpaqueCommand(Command):
    type: Literal["opaque"] = "opaque"
    thing: Opaque


def fail(*arguments):
    raise RuntimeError("out of order")


def odd_command(thing: "list[Opaque.missing]"):
    pass


def serve():
    print("taken over")


GAME = Game(
    id="tally",
    name="Tally",
    initial_state=0,
    commands=by_type(CountThings),
    events=by_type(Counted),
)
NO_RULES = Plugin(game=fail)
BAD_VIEW = replace(GAME, id="bad_view", view=OpaqueView)
BAD_COMMAND = replace(GAME, id="bad_command", commands=by_type(OpaqueCommand))
BAD_EXTRAS = Plugin(
    game=lambda: replace(GAME, id="bad_extras", preparable=CountThings),
    screens=Path(__file__).parent / "nowhere",
    routes=fail,
    demo=fail,
    lab=fail,
    commands={"odd": odd_command, "campaigns": serve},
)
