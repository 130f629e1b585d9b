"""A first conflict. The learner plays both sides, so as to see both the offer and the answer."""

from typing import Any

from inglenook.campaign.practice import GUIDE, LEARNER
from inglenook.games import persistent_fantasy as pf
from inglenook.table.library import Campaign


def _traits(values: dict[str, int]) -> tuple[pf.NewTrait, ...]:
    return tuple(pf.NewTrait(name=name, value=value) for name, value in values.items())


def set_up() -> Campaign[Any, Any]:
    lesson = Campaign(pf.GAME, [GUIDE, LEARNER], gms=[GUIDE], name="Your first conflict")
    # With the guide absent, no character can be handed to a seat that will never act.
    lesson.start_session([LEARNER])
    thief = _traits({"Light fingers": 4, "Raised on rooftops": 3, "Honest face": 2})
    ilka = lesson.play(
        LEARNER, pf.CreateCharacter(name="Ilka", traits=thief, want="her brother out")
    )
    vask = lesson.play(LEARNER, pf.CreateNpc(name="Vask", traits=_traits({"Sleeps lightly": 4})))
    stakes = "Does Ilka lift the key from the gaoler’s belt?"
    lesson.play(LEARNER, pf.OpenConflict(sides=((ilka,), (vask,)), stakes=stakes))
    how = "I doze with one thumb hooked through the key ring."
    lesson.play(LEARNER, pf.Invoke(character=vask, trait="Sleeps lightly", how=how))
    return lesson
