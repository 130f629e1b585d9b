import re

import pytest
from hypothesis import given, strategies as st

from inglenook.table.outbox.discord_text import escaped, quoted, split, struck


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("**Moh** won", r"\*\*Moh\*\* won"),
        ("one\n# two", r"one \# two"),
        ("-# small", r"\-\# small"),
        ("> ||`x`||", r"\> \|\|\`x\`\|\|"),
        ("<@123> @everyone", "\\<@\u200b123\\> @\u200beveryone"),
        ("[win](https://table.example)", r"\[win\](https\://table.example)"),
        ("1. first", r"1\. first"),
        ("ends\\", "ends\\\\"),
        ("A well-worn road: harm -1.", "A well-worn road: harm -1."),
    ],
)
def test_players_text_stays_text(typed, sent):
    assert escaped(typed) == sent


def test_a_post_keeps_its_emphasis_and_cannot_leave_its_quotation():
    post = "# Run\n\n**Now**, [[Mara]]\n🎲 ~~go~~\n\n-# a\nb"
    assert quoted(post, markdown=True).splitlines() == [
        "> Run",
        "> ",
        "> **Now**, Mara",
        "> 🎲 ~~go~~",
        "> ",
        r"> \-\# a",
        "> b",
    ]


@given(st.text("ab *\\\n🎲", max_size=300), st.integers(12, 60))
def test_splitting_cuts_nothing_and_parts_no_escape(typed, most):
    parts = split(quoted(typed), most)
    assert all(0 < len(part.encode("utf-16-le")) <= 2 * most for part in parts)
    lines = [line for part in parts for line in part.splitlines()]
    assert all(line.startswith("> ") for line in lines)
    read = (re.sub(r"\\(.)", r"\1", line.removeprefix("> ")) for line in lines)
    assert "".join("".join(read).split()) == "".join(typed.split())


def test_every_part_of_a_long_line_is_struck():
    parts = split(struck(quoted("word " * 1000)))
    assert len(parts) == 3
    assert all(re.fullmatch(r"> ~~[a-z ]+~~", part) for part in parts)
