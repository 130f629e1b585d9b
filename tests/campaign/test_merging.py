import pytest
from hypothesis import given
from hypothesis import strategies as st

from inglenook.campaign.merging import merge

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
