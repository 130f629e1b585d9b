"""Linking names in worlds of 500 and 5,000 pages, of which a tenth are characters.

The text is 1,000 words that name 50 pages, and no result is kept between runs. The baseline is one
regular expression of all the names. "A tap" is what the stage does for its links after an action:
it checks the names, and links a situation. Each time is the least of 30, taking turns.
"""

import re
import sys
import time
from random import Random

from inglenook import Campaign
from inglenook.campaign.chronicle.names import names_of
from inglenook.campaign.world.notes import Note, Revision
from inglenook.games.persistent_fantasy import GAME, CreateNpc
from inglenook.table.library import contents
from inglenook.web.markdown import ForPages, ForTheStage

SIZES = 500, 5_000
MOST_GROWTH = 1.5
SYLLABLES = ["ka", "ren", "mo", "sul", "dit", "ve", "lor", "ash", "ul", "tam", "qui", "bre"]
PROSE = "They went on by night until the water ran low, and at last the guide led them to"


def world(size):
    random, names = Random(1), {}
    while len(names) < size:
        words = ("".join(random.choices(SYLLABLES, k=3)).title() for _ in range(2))
        names[" ".join(words)] = None
    names, campaign = list(names), Campaign(GAME, ["Ann"], seed=1)
    campaign.start_session()
    for name in names[: size // 10]:
        campaign.play("Ann", CreateNpc(name=name, traits=[{"name": "Grit", "value": 2}]))
    first = {"number": 1, "body": "", "author": campaign.seat("Ann"), "session": 1}
    notes = (
        Note(id=f"n{n}", kind="place", revisions=[Revision(title=name, **first)], first_title=name)
        for n, name in enumerate(names[size // 10 :])
    )
    text = " ".join(f"{PROSE} {name}." for name in random.sample(names, 50))
    return contents(campaign)[0].with_records(notes), names, text


def trials(size):
    state, names, text = world(size)
    pages = ForPages(names=names_of(state), campaign="c")
    pattern = re.compile(rf"\b(?:{'|'.join(names)})\b", re.IGNORECASE)
    assert pages.words(text).count("<a ") == len(pattern.findall(text)) == 50
    [note, *_] = state.records.of(Note).values()
    return {
        "A page of text": lambda: pages.words(text),
        "Its baseline": lambda: pattern.sub(r"<a>\g<0></a>", text),
        "A tap": lambda: ForTheStage(names=names_of(state), campaign="c")(text[:200]),
        "The first after a note changes": lambda: names_of(state.with_records([note])),
    }


def main():
    worlds, least = [trials(size) for size in SIZES], {}
    for _ in range(30):
        for size, each in zip(SIZES, worlds, strict=True):
            for label, trial in each.items():
                start = time.process_time()
                trial()
                took = 1000 * (time.process_time() - start)
                least[label, size] = min(took, least.get((label, size), took))
    print(f"| Milliseconds | {SIZES[0]:,} pages | {SIZES[1]:,} |\n|---|---|---|")
    for label in worlds[0]:
        print(f"| {label} | {least[label, SIZES[0]]:.2f} | {least[label, SIZES[1]]:.2f} |")
    growth = least["A page of text", SIZES[1]] / least["A page of text", SIZES[0]]
    print(f"\nTen times the world takes {growth:.2f} times as long (goal {MOST_GROWTH})")
    return growth <= MOST_GROWTH


if __name__ == "__main__":
    sys.exit(not main())
