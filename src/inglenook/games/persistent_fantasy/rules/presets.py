"""What a host is asked on starting a campaign."""

from collections.abc import Iterator

from inglenook.core.game import Answer, Question
from inglenook.core.moves import draft
from inglenook.games.persistent_fantasy.rules.settings import ChangeSettings
from inglenook.oracle.shipped import MOODS, Mood

_PRESETS = Question(
    "preset",
    "How will you play?",
    {
        "campaign": Answer(
            "A campaign",
            why="The rules as written, for a group that meets again. Past losers return.",
        ),
        "one_shot": Answer(
            "A one-shot",
            lambda host: [draft(ChangeSettings, death="may_die", together=True, veto_harm="half")],
            "Allies roll together, a veto costs half, and a life may be staked.",
        ),
        "solo": Answer(
            "Solo",
            lambda host: [
                draft(ChangeSettings, solo=True, casting_quota="half_up"),
                {"type": "set_roles", "seat": host, "gm": False},
                {"type": "start_session", "present": [host]},
            ],
            "The oracle plays your opponents, and your characters can return.",
        ),
    },
)


def _in_mood(mood: Mood) -> Answer:
    return Answer(mood.title(), lambda host: [{"type": "set_mood", "mood": mood}], MOODS[mood])


def questions() -> Iterator[Question]:
    me = Answer("Yes, I am the GM", lambda host: [{"type": "set_roles", "seat": host, "gm": True}])
    yield Question("gm", "Is there a GM?", {"nobody": Answer("No, we all play"), "me": me})
    yield _PRESETS
    yield Question("mood", "What is the oracle’s mood?", {mood: _in_mood(mood) for mood in MOODS})
