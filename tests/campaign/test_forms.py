"""A command declares its fields once, and a move adds only what depends on the state."""

from typing import Annotated, Literal

from pydantic import Field as Bounds

from inglenook.core.events import Command
from inglenook.core.fields import Faces, Id, Model, Name, Several, Text
from inglenook.core.forms import Ask, Choice, asks
from inglenook.core.moves import Move, draft, placed


class Gift(Model):
    """Not for players."""

    name: Annotated[Name, asks("What is it?")]
    worth: Annotated[int, Bounds(ge=1, le=9)]


class Visit(Command):
    type: Literal["visit"] = "visit"
    guest: Id
    host: Annotated[Id, asks("Whom?")]
    greeting: Annotated[Text, asks("Say what?", "Or aloud.", kind="paragraph", example="Ho!")] = ""
    door: Annotated[Literal["f", "b"], asks("Door", labels={"f": "Front", "b": "Back"})] = "f"
    nights: Annotated[Annotated[int, Bounds(ge=1, le=7)] | None, asks("Nights")] = None
    gifts: Several[Gift] = ()
    faces: Annotated[dict[Id, Faces], asks("Real dice")] = Bounds(default_factory=dict)


ROW = ("name", None), ("worth", 2)


def fields(**given):
    return {
        field.name: field
        for field in Move("Visit", draft(Visit, guest="moh", faces=None, **given)).fields
    }


def test_a_move_asks_for_every_labelled_field_as_it_was_declared():
    host, greeting, door, nights = fields().values()
    assert (host.label, host.required) == ("Whom?", True)
    assert (greeting.kind, greeting.hint, greeting.example) == ("paragraph", "Or aloud.", "Ho!")
    assert (door.default, door.choices) == ("f", (Choice("f", "Front"), Choice("b", "Back")))
    assert (nights.kind, nights.least, nights.most, nights.required) == ("number", 1, 7, False)


def test_a_field_that_is_given_or_left_out_is_not_asked_for():
    move = Move("Visit", draft(Visit, guest="moh", host="senn", door=None, nights=None, faces=None))
    assert [field.name for field in move.fields] == ["greeting"]
    assert move.command == {"type": "visit", "guest": "moh", "host": "senn"}


def test_the_state_supplies_choices_and_defaults():
    host = fields(host=Ask(choices=[Choice("senn", "Senn")], default="senn"))["host"]
    assert (host.label, host.kind, host.default, len(host.choices)) == ("Whom?", "one", "senn", 1)


def test_nested_fields_keep_their_declared_words_and_bounds():
    asked = fields(**{"gifts.0.name": Ask(), "gifts.1": Ask(), "faces.moh": Ask(dice=3)})
    assert asked["gifts.0.name"].label == "What is it?"
    gift, faces = asked["gifts.1"], asked["faces.moh"]
    assert (gift.kind, gift.rating, gift.most, gift.hint) == ("rated", "worth", 9, "")
    assert (faces.label, faces.kind, faces.dice) == ("Real dice", "faces", 3)


def test_a_screen_places_moves_by_their_group_and_whom_they_concern():
    moves = [
        Move(host, draft(Visit, host=host), group=group, subject="moh")
        for host, group in [("senn", "calls"), ("cho", "calls"), ("cho", "raids")]
    ]
    assert placed(moves, "calls", subject="moh", host="cho") == [moves[1]]


def test_a_row_whose_first_field_is_blank_is_left_out_whole():
    rows = {f"gifts.{n}.{name}": Ask(default=default) for n in (0, 1) for name, default in ROW}
    move = Move("Visit", draft(Visit, guest="moh", **rows))
    assert "gifts" not in move.filled({"gifts.0.worth": 5})
    assert move.filled({"gifts.1.name": "Salt"})["gifts"] == [{"name": "Salt", "worth": 2}]
