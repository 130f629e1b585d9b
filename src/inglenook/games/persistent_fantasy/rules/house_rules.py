"""The settings that a table plays by. An open conflict keeps the ones that it began with."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field

from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.core.settings import GameSettings, Heading
from inglenook.core.words import count_of
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.rules.conflict.readings import (
    READINGS,
    WayOfReading,
    switched_on,
)

Negotiation = Literal["winner_offers", "loser_proposes", "brainstorm", "running_offers"]
EntryDice = Annotated[int, Field(ge=1, le=6)]
_DICE = {dice: count_of(dice, "die", "dice") for dice in range(1, 7)}


class Settings(GameSettings):
    together: Annotated[bool, asks("Allies roll together"), Heading("Conflicts")] = False
    """Inglenook’s own: a side’s dice are one pool, and the whole side wins or loses."""
    pairwise: Annotated[bool, asks("Pairwise reading")] = False
    """Inglenook’s own, in place of rolling together: each two opponents are read as a duel."""
    veto_harm: Annotated[
        Literal["full", "half"],
        asks("Harm from a veto", labels={"full": "Full", "half": "Half, rounded up"}),
    ] = "full"
    """A veto costs the winner’s successes, or half of them."""
    death: Annotated[
        Literal["off", "may_die", "must_die"],
        asks("Death", labels={"off": "Off", "may_die": "May die", "must_die": "Must die"}),
    ] = "off"
    """Stake all your other entries: for 1 die each and the choice to die, or for 2 and death."""
    negotiation: Annotated[
        Negotiation,
        asks(
            "Negotiation",
            labels={
                "winner_offers": "Winner offers",
                "loser_proposes": "Loser proposes",
                "brainstorm": "Brainstorm",
                "running_offers": "Running offers",
            },
        ),
    ] = "winner_offers"
    """Who says what happens: a winner, a loser, a loser from everyone’s ideas, or anyone early."""
    running_offerer: Annotated[
        Literal["anyone", "leader", "trailing"],
        asks(
            "Running offers come from",
            labels={"anyone": "Anyone", "leader": "The leader", "trailing": "A trailing player"},
        ),
    ] = "anyone"
    """Who may offer an outcome while dice are still being added."""
    sides: Annotated[int, Field(ge=limits.MIN_SIDES, le=limits.MAX_SIDES), asks("Die size")] = 6
    """The sides on every die. Bigger dice tie less often."""

    casting_quota: Annotated[
        Literal["third", "half", "half_up", "all"],
        asks(
            "Casting quota",
            labels={
                "third": "A third, rounded down",
                "half": "Half, rounded down",
                "half_up": "Half, rounded up",
                "all": "Everyone",
            },
        ),
        Heading("The list"),
    ] = "half"
    """How many of those present get a character from the list."""
    cast_removes_entry: Annotated[bool, asks("Casting removes the entry")] = True
    """Without this, the top of the list returns week after week. A group’s entries always go."""
    skip_gm_entries: Annotated[bool, asks("Casting passes over GMs")] = False
    """Keeps the GMs’ villains from using up the quota."""
    top_entry_dice: Annotated[EntryDice, asks("The top entry gives", labels=_DICE)] = 3
    """For spending the list’s first entry, or its only one."""
    middle_entry_dice: Annotated[EntryDice, asks("A middle entry gives", labels=_DICE)] = 2
    """For spending any between the ends."""
    bottom_entry_dice: Annotated[EntryDice, asks("The bottom entry gives", labels=_DICE)] = 1
    """For spending the last."""

    written_descriptions: Annotated[bool, asks("Written descriptions"), Heading("The table")] = (
        False
    )
    """Every invocation must be typed, as suits play by text."""
    doom_needs_appearance: Annotated[
        bool,
        asks(
            "Dooms rise", labels={False: "After every session", True: "Only if the bearer appeared"}
        ),
    ] = False
    """When traits that change at a session’s end do so."""
    hide_odds: Annotated[bool, asks("Hide the odds")] = False
    """Conflicts say who is favoured, without numbers."""
    solo: Annotated[bool, asks("Solo play")] = False
    """The oracle draws your opponents, picks their dice and bargains for them."""

    @property
    def reading(self) -> WayOfReading:
        return switched_on(vars(self))

    def harm_for(self, successes: int) -> int:
        """What a veto costs. Half is rounded up, so that none is free."""
        return successes if self.veto_harm == "full" else (successes + 1) // 2

    def applies(self, name: str) -> bool:
        return name != "running_offerer" or self.negotiation == "running_offers"

    def must_agree(self) -> None:
        if self.reading.in_duels and self.negotiation == "running_offers":
            cause = f"Running offers and the {self.reading.name} reading can't be on together."
            raise Refusal("settings_clash", f"{cause} Turn one off first.")

    def changed(self, changes: dict[str, Any]) -> Self:
        """The readings are one choice, so turning one on turns off the one that was."""
        if any(map(changes.get, READINGS)):
            changes = changes | {name: bool(changes.get(name)) for name in READINGS}
        return super().changed(changes)
