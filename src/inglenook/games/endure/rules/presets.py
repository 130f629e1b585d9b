"""What a host is asked on starting a campaign."""

from collections.abc import Iterator

from inglenook.core.game import Answer, Question
from inglenook.core.moves import draft
from inglenook.games.endure.rules.packs import SHIPPED, shipped
from inglenook.games.endure.rules.settings import ChangeSettings

_PRESETS = Question(
    "preset",
    "How will you play?",
    {
        "campaign": Answer(
            "A campaign",
            why="The rules as written. Meals, sleep and goals win Endurance back.",
        ),
        "one_shot": Answer(
            "A one-shot",
            lambda host: [draft(ChangeSettings, starting_endurance=20)],
            "Start with 20 Endurance, not 40, so that it can run out in one night.",
        ),
        "solo": Answer(
            "Solo",
            lambda host: [
                draft(ChangeSettings, solo=True, and_but=True),
                {"type": "set_roles", "seat": host, "gm": False},
                {"type": "start_session", "present": [host]},
                {"type": "set_scene"},
            ],
            "The oracle sets the stakes, and the dice add complications and benefits.",
        ),
    },
)


def _genre(id: str) -> Answer:
    return Answer(shipped(id).name, lambda host: [draft(ChangeSettings, pack=id)])


def questions() -> Iterator[Question]:
    genres = {id: _genre(id) for id in SHIPPED}
    yield Question("genre", "What has gone wrong, and where?", genres)
    yield _PRESETS
