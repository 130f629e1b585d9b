"""A first test: one survivor, one flooded tunnel."""

from typing import Any

from inglenook.campaign.practice import GUIDE, LEARNER
from inglenook.campaign.world.notes import AddNote
from inglenook.games import endure
from inglenook.table.library import Campaign

_FLOOD = """# The flood
Genre: city disaster
Opening: It has rained for nine days.
## The way out
The underpass | The river is in Tanner Street, and still rising. | Reach the stairs
The roof | There are boats. | Be seen
## Getting worse
The street lights go out.
The embankment cracks.
The river comes over it."""


def set_up() -> Campaign[Any, Any]:
    lesson = Campaign(endure.GAME, [GUIDE, LEARNER], gms=[GUIDE], name="Your first test")
    lesson.start_session()
    lesson.play(GUIDE, AddNote(kind="place", title="Tanner Street", body="Odile grew up here."))
    lesson.play(GUIDE, endure.BeginScenario(text=_FLOOD))
    odile = lesson.play(
        LEARNER,
        endure.MakeSurvivor(
            name="Odile",
            background="a lifeguard",
            traits=("stubborn", "good with numbers"),
            fault="afraid of the dark",
            items=("a bicycle lamp",),
        ),
    )
    lesson.play(GUIDE, endure.MoveClock())
    lesson.play(GUIDE, endure.GoOn())
    lesson.play(GUIDE, endure.GiveWound(survivor=odile, name="a sprained wrist"))
    about = "wade through the flooded tunnel"
    test = endure.CallTest(survivors=(odile,), about=about, target=6, obstacles=("a cold current",))
    lesson.play(GUIDE, test)
    return lesson
