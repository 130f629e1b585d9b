"""A small scenario whose every part is easy to tell from the others."""

import re

from inglenook.games import endure
from tests.support.endure import Table

SALT_MINE = """\
# Salt mine
A mile down.

## Genre
City disaster

## Opening
The lift has stopped.
Nobody is coming.

## People
a surgeon | a bag of toffees (rest)

## Ties
What did they say to you?

## Goals
Canary | warn the others | keep quiet

## The way out
The gallery | The lamps are going out. | Find the old shaft | the dark | the chapel
The shaft | A ladder goes up. | Climb (one) | rust

## Getting worse
Water runs down the walls. | wet salt
The props groan.
The roof comes in.

## Trouble
1 | A tub runs away. | Stop the tub | its weight | a crushed foot

## Finds
The gallery | a miner’s lunch (rest)

## Strangers
2 | Old Ned | deaf, lame | I want to see the sky. | Carry Ned

## Hard choices
2 | Someone is asleep under the bad roof. | Shepherd | wake the sleeper | creep past

## Wounds
a cut hand

## Rests
Who is waiting for you?

## The end
There is daylight. | Squeeze through | lies on the grass | stays below
"""
OTHER_FUTURE = re.sub(
    "The shaft|Water|wet salt|lunch|Ned|sleeper|hand|Who is|grass",
    lambda word: f"{word[0].upper()}S",
    SALT_MINE.replace("## Finds", "2 | Bats. | Duck\n\n## Finds"),
)
"""The same until the gallery's trouble has come."""


class Night(Table):
    """With a GM, unless it is `solo`. Ann plays Mara, who has a torch, and Ben plays Teo."""

    def __init__(self, text=SALT_MINE, **settings):
        gms = () if settings.get("solo") else ("Gwen",)
        super().__init__(gms=gms, starting_endurance=20, **settings)
        self.play("Gwen", endure.BeginScenario(text=text))
        self.mara = self.survivor("Ann", "Mara", items=["a torch"])
        self.teo = self.survivor("Ben", "Teo")

    @property
    def night(self):
        return self.view("Ann").night

    def go_on(self, times=1, by="Gwen", **how):
        for _ in range(times):
            self.play(by, endure.GoOn(**how))

    def settle(self, passing=True, using=()):
        """Roll every open test. Those that pass are paid for by a ruling."""
        for test in self.view("Gwen").tests:
            if passing:
                self.play("Gwen", endure.SetStakes(test=test.id, target=0))
            self.roll(test.id, 1, 1, 1, 1, using=using)
        self.dice._scripted.clear()

    def items(self, survivor):
        return [item.name for item in self.sheet(survivor).items]
