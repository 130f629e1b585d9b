"""What people type shows, the same in every format."""

import re
from random import Random

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from inglenook.campaign.story.formats import PLAIN, Html, Markdown
from inglenook.table.library import contents
from inglenook.table.outbox.discord_text import DISCORD
from tests.support.chronicle import Book

COMMONMARK = MarkdownIt().enable(["strikethrough", "table"])


def seen(html):
    return BeautifulSoup(html.replace("<br>", "\n"), "html.parser").get_text()


def as_read(typed):
    """On a page, in a chat, and as a reader of Markdown shows the file and the Discord message."""
    marked_up = (COMMONMARK.render(each.text(typed)) for each in (Markdown(), DISCORD))
    shown = [seen(Html().text(typed)), PLAIN.text(typed), *map(seen, marked_up)]
    return [" ".join(text.replace("\N{ZERO WIDTH SPACE}", "").split()) for text in shown]


@pytest.mark.parametrize(
    "typed",
    [
        "[OOC]: brb",
        "[OOC](brb)",
        "12. That is how many are left.",
        "2*3 and 4*5",
        "f**k this s**t",
        ">:(",
        "^_^ and ^_^ ¯\\_(ツ)_/¯",
        "She left.\n\n\tHe stayed.",
        "- Who goes there?\n- A friend.",
        "".join(f"{'  ' * depth}- rung {depth}\n" for depth in range(12)) + "\nThe end.",
        "<script>x</script> &copy; `ticks` ![a](/b.png) [a](javascript:x)",
    ],
)
def test_what_is_not_our_markup_shows_as_typed(typed):
    assert as_read(typed) == [" ".join(typed.split())] * 4
    assert set(re.findall(r"<(\w+)", Html().text(typed))) <= {"p", "br"}


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("Dusk\n---\nDawn\n~~~\nNoon", "<p>Dusk</p><hr><p>Dawn</p><hr><p>Noon</p>"),
        ("# Big\n> Said\n> twice", "<h2>Big</h2><blockquote>Said<br>twice</blockquote>"),
        ("***a*** _b_ ~~c~~", "<p><em><strong>a</strong></em> <em>b</em> <s>c</s></p>"),
        ("他说**「快跑」**然后", "<p>他说<strong>「快跑」</strong>然后</p>"),
        ("*[[Ford|<b>]]* \\[[Not]]", "<p><em>{Ford:&lt;b&gt;}</em> [[Not]]</p>"),
        ("(https://a.example/_b_/c).", '<p>(<a href="https://a.example/_b_/c">https://a.example/_b_/c</a>).</p>'),
        ("*www.a.example*", '<p><em><a href="https://www.a.example">www.a.example</a></em></p>'),
        ("[map](http://a.example)", '<p><a href="http://a.example">map</a></p>'),
    ],
)  # fmt: skip
def test_the_markup_that_a_story_needs(typed, html):
    class Braced(Html):
        def name(self, name, words):
            return f"{{{name}:{self.escaped(words)}}}"

    written = Braced().text(typed)
    assert re.sub(r'\n| dir="auto"| rel="noreferrer"', "", written) == html


def test_each_paragraph_runs_in_the_direction_of_its_own_words():
    assert Html().text("שלום!\n\nHello!").count('<p dir="auto">') == 2


def test_a_page_grows_with_the_post_and_no_faster():
    typed = f"[a]: https://a.example/{'b' * 10_000}\n\n" + "[a] " * 2_400
    assert len(Html().text(typed)) < 2 * len(typed)


def test_every_word_and_number_typed_is_in_every_format_in_order():
    random = Random(22)
    marks = [*"*_~`#>-+=[]()<!\\&:;.\"'\t\n", "**", "~~", "```", "---", "    ", "\n\n", "]: ", "]("]
    marks += ["[[", "]]", ". ", ") ", "- ", "> ", "# ", "\n- ", "\n> ", "<!--", "-->", "&#", "@"]
    for _ in range(400):
        words = [random.choice(["ox{}", "{}", "門{}", "אור{}"]).format(n) for n in range(10, 20)]
        gaps = ("".join(random.choices([*marks, " "], k=random.randint(1, 4))) for _ in words)
        typed = "".join(gap + word for gap, word in zip(gaps, words, strict=True))
        for shown in as_read(typed):
            assert re.findall(r"(?:ox|門|אור)?\d\d", shown) == words, typed


@pytest.mark.parametrize(
    ("name", "typed"),
    [("D'Arcy", "@D’Arcy?"), ("İpek", "@ipek, go"), ("Işık", "@ışık"), ("小明", "请@小明来")],
)
def test_a_mention_finds_its_player_in_any_script(name, typed):
    book = Book()
    seat = book.send("Hana", "add_seat", name=name)
    book.send("Ann", "post", text=f"{typed} ann@Ben.example @Benedict")
    assert contents(book)[1][-1].lines[0].mentions == (seat,)


def summary(book):
    chapter = book.read().chapters[-1]
    return chapter.name, chapter.summary


@pytest.mark.parametrize("base", [None, {"title": "", "summary": ""}])
def test_two_peoples_summaries_both_stand(base):
    book = Book()
    book.start_session()
    book.send("Ann", "summarise", session=1, title="Ice", summary="We crossed.", base=base)
    book.send("Ben", "summarise", session=1, title="Thaw", summary="Tam fell in.", base=base)
    assert summary(book) == ("Ice / Thaw", "We crossed.\nTam fell in.")
    both = dict(zip(("title", "summary"), summary(book), strict=True))
    book.send("Ann", "summarise", session=1, title="Thaw", base=both)
    assert summary(book) == ("Thaw", "")


def test_ending_a_session_with_only_a_title_keeps_its_summary():
    book = Book()
    book.start_session()
    for words in ("We crosed.", "We crossed."):
        book.send("Hana", "summarise", session=1, summary=words)
    book.send("Hana", "end_session", title="Ice")
    assert summary(book) == ("Ice", "We crossed.")


def test_a_link_keeps_both_its_words_and_its_address_where_it_cannot_be_followed():
    typed = "See [map](https://a.example/map) or www.b.example"
    assert PLAIN.text(typed) == "See map (https://a.example/map) or www.b.example"
    assert DISCORD.text(typed) == "See map (<https://a.example/map>) or <https://www.b.example>"
