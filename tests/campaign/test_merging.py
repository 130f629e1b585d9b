import re
from random import Random

import pytest
from hypothesis import given, strategies as st

from inglenook.campaign.world.merging import merge

BASE = "The gate is shut. A dog barks.\n\n- rope\n- lamp"


@pytest.mark.parametrize(
    ("theirs", "mine", "merged"),
    [
        (BASE.replace("shut", "open"), BASE.replace("lamp", "oil"), None),
        (BASE + "\n- salt", BASE + "\n- wine", BASE + "\n- salt\n- wine"),
        (BASE.replace("dog", "fox"), "Dusk. " + BASE, "Dusk. " + BASE.replace("dog", "fox")),
        (BASE + "\n- salt", BASE + "\n- salt", BASE + "\n- salt"),
        (BASE.replace("\n- rope", ""), "Dusk.\n" + BASE, "Dusk.\n" + BASE.replace("\n- rope", "")),
    ],
)
def test_changes_to_different_passages_both_stand(theirs, mine, merged):
    expected = merged or BASE.replace("shut", "open").replace("lamp", "oil")
    assert merge(BASE, theirs, mine) == (expected, False)


@pytest.mark.parametrize(
    ("base", "theirs", "mine", "merged"),
    [
        ("- Old Tam\n- Pike", "- Tam\n- Pike", "- Old Tam\n- Pyke", "- Tam\n- Pyke"),
        ("It rains. We wait.", "It snows. We wait.", "It rains. We go.", "It snows. We go."),
        ("Ho.\nOne. Two.", "Ho.\nTwo.", "Ho.\nOne. Too.", "Ho.\nToo."),
        ("- a\n- b\n- c", "- x\n- b\n- z", "- a\n- y\n- c", "- x\n- y\n- z"),
        ("- Tam\n- Pike", "- Tom\n- Pike", "- Tam\n- Ida\n- Pike", "- Tom\n- Ida\n- Pike"),
        (
            "Tam is old. Pike is young.",
            "Ida came. Tam is very old. Pike is young.",
            "Tam is very old. Pike is dead.",
            "Ida came. Tam is very old. Pike is dead.",
        ),
    ],
)
def test_changes_to_neighbouring_lines_or_sentences_both_stand(base, theirs, mine, merged):
    assert merge(base, theirs, mine) == merge(base, mine, theirs) == (merged, False)


def test_a_sentence_that_both_changed_stands_twice():
    merged = merge(BASE, BASE.replace("barks", "sleeps"), BASE.replace("barks", "howls"))
    assert merged == (BASE.replace("A dog barks.", "A dog sleeps. A dog howls."), True)


def test_a_sentence_that_one_cut_and_the_other_rewrote_is_kept():
    merged = merge(BASE, BASE.replace(" A dog barks.", ""), BASE.replace("barks", "howls"))
    assert merged == (BASE.replace("barks", "howls"), True)


EDITS = st.lists(st.sampled_from(["keep", "cut", "change", "add"]), min_size=6, max_size=6)


def edited(edits, who):
    pieces = {"keep": "Old{0}.", "cut": "", "change": "{1}{0}.", "add": "Old{0}.\n{1}{0}."}
    return " ".join(filter(None, (pieces[edit].format(n, who) for n, edit in enumerate(edits))))


@given(EDITS, EDITS)
def test_nothing_that_either_wrote_or_both_kept_is_lost(their_edits, my_edits):
    base, theirs, mine = edited(["keep"] * 6, ""), edited(their_edits, "T"), edited(my_edits, "M")
    old, their, my = (set(text.split()) for text in (base, theirs, mine))
    assert (their - old) | (my - old) | (their & my) <= set(merge(base, theirs, mine).text.split())


@given(st.lists(st.tuples(st.booleans(), st.sampled_from(["keep", "cut", "change"])), max_size=8))
def test_edits_that_share_no_sentence_never_clash(edits):
    def text(who):
        forms = {"keep": "The {0} stands.", "cut": "", "change": "The {0} falls."}
        chosen = (edit if whose in who else "keep" for whose, edit in edits)
        return " ".join(
            filter(None, (forms[edit].format(f"a{n} b{n}") for n, edit in enumerate(chosen)))
        )

    assert merge(text([]), text([True]), text([False])) == (text([True, False]), False)


def test_a_sentence_added_on_a_blank_line_outlasts_the_paragraph_below_it():
    base, cut, added = "One.\n\nTwo.\n\nThree.", "One.\n\nTwo.", "One.\n\nTwo.\nNew.\nThree."
    assert merge(base, cut, added) == merge(base, added, cut) == ("One.\n\nTwo.\nNew.", False)


def test_a_merge_never_splits_a_link():
    merged = merge("Ask [[Dr. Moss]] now.", "Beg [[Dr. Moss]] now.", "Pay [[Dr. Moss]] now.")
    assert merged.text == "Beg [[Dr. Moss]] now.\nPay [[Dr. Moss]] now."


def test_whatever_either_side_added_anywhere_is_in_the_result():
    random = Random(22)

    def changed(base, who):
        start, end = sorted(random.choices(range(len(base) + 1), k=2))
        text = base[:start] + base[end:] if random.random() < 0.6 else list(base)
        for n in range(random.randrange(3)):
            text.insert(random.randint(0, len(text)), f"{who}{n}{random.choice(['.', '', '!'])} ")
        return "".join(text).strip()

    for _ in range(1500):
        base = [random.choice([f"old{n}. ", f"old{n} ", "\n", "\n\n"]) for n in range(9)]
        theirs, mine = changed(base, "their"), changed(base, "my")
        merged = merge("".join(base).strip(), theirs, mine).text
        assert set(re.findall(r"(?:their|my)\d", theirs + mine)) <= set(re.findall(r"\w+", merged))
