import re
from itertools import combinations

import pytest

from inglenook.campaign.chronicle.names import names_of
from inglenook.campaign.story.posts import Post
from inglenook.campaign.world.drawing import Draw
from inglenook.campaign.world.notes import AddNote
from inglenook.games.endure import demo as endure_demo
from inglenook.table import chronicles
from inglenook.table.library import contents
from inglenook.web.markdown import for_pages, unbracketed
from inglenook.web.panels import parts_at, render_panel
from tests.support.chronicle import Book, chronicle_of
from tests.support.fantasy import moh_beats_ila, three_heroes
from tests.support.rules import refused


@pytest.fixture
def book():
    book = Book("persistent_fantasy")
    book.start_session()
    return book


def npc(book, name, *traits):
    traits = [{"name": trait, "value": 2} for trait in traits or ["Grit"]]
    return book.send("Gwen", "create_npc", name=name, traits=traits)


def next_session(book):
    book.end_session()
    book.start_session()


def draw(book, **fields):
    book.send("Hana", "draw", **fields)
    return on_the_table(book)[-len(contents(book)[1][-1].events[0].results) :]


def on_the_table(book, reader="Ben"):
    return [result.text for result in book._table.view(book.seat(reader)).draws]


@pytest.mark.parametrize(
    ("typed", "marked"),
    [
        ("Moh's mohair, and Mohammed", "{Moh}'s mohair, and Mohammed"),
        ("I hope that Hope comes. HOPE!", "I hope that {Hope} comes. {HOPE}!"),
        ("the Soot Court gate, a Soot Court guard", "{the Soot Court gate}, a {Soot Court} guard"),
        ("By the ford, the well, The Well", "By {the ford}, the well, {The Well}"),
        ("the ford-keeper", "the ford-keeper"),
        ("Senn runs. The Margrave is vain.", "{Senn} runs. The {Margrave} is vain."),
        ("Ask Margrave Dorn, or old Ana Senn", "Ask Margrave Dorn, or old Ana Senn"),
        ("Zoe\u0308 and d’Arc", "{Zoe\u0308} and {d’Arc}"),
        ("我们信赖阿明的话", "我们信赖{阿明}的话"),
        ("*Moh* and [[moh|he]], https://a.example/Moh", "{Moh} and {he}, https://a.example/Moh"),
    ],
)
def test_whole_names_link_longest_first_and_ordinary_words_do_not(book, typed, marked):
    for name in ("Moh", "Hope", "Margrave Senn", "Zoë", "d'Arc", "阿明"):
        npc(book, name)
    for title in ("The Soot Court", "The Soot Court gate", "The ford", "The Well"):
        book.note(title)
    html = for_pages(book.read(), "c").line(typed).replace("&#x27;", "'")
    assert re.sub(r"<.*?>", "", re.sub(r'<a class="name".*?>(.*?)</a>', r"{\1}", html)) == marked


def test_brackets_never_show_but_a_form_keeps_them():
    kept = '<input value="[[a]]"><textarea>[[a]]</textarea>'
    assert unbracketed(f"<b>[[Moh]], [[Ila|her]]</b>{kept}") == f"<b>Moh, her</b>{kept}"


def test_names_are_indexed_again_only_when_one_changes(book):
    book.note("Qaresh")
    before = names_of(contents(book)[0])
    book.send("Ann", "draw")
    book.send("Ann", "rename_seat", seat=book.seat("Ann"), name="Annika")
    assert names_of(contents(book)[0]) == before
    npc(book, "Moh")
    after = names_of(contents(book)[0])
    assert (after.notes is before.notes, after.page("Moh").shelf) == (True, "characters")


def test_a_page_lists_what_names_it(book):
    book.send("Ann", "note_situation", text="Rain falls on Qaresh.")
    book.send("Ann", "post", text="We reach Qaresh by dusk.")
    book.send("Ann", "post", text="We sleep.")
    book.send("Ann", "post", text="How do you spell Qaresh?", aside=True)
    npc(book, "Vess", "Banished from Qaresh")
    book.send("Hana", "end_session", summary="All roads led to Qaresh.")
    book.note("Cistern", "Under Qaresh.")
    qaresh = book.note("Qaresh")
    page = book.read().note_in_the_story(qaresh)
    [chapter] = page.chapters
    told = [each.text for each in chapter.sentences()]
    assert told == ["Rain falls on Qaresh.", "We reach Qaresh by dusk."]
    assert chapter.summary == "All roads led to Qaresh."
    assert [card.title for card in page.backlinks] == ["Cistern"]
    assert [tie.why for tie in page.ties] == [
        "Vess: Banished from Qaresh",
        "Named on the page of Cistern",
    ]


def test_a_note_stays_on_its_characters_page_through_a_new_name(book):
    vess, note = npc(book, "Vess"), book.note("vess", "She owes us.", kind="person")
    book.send("Gwen", "name_character", character=vess, name="Tamsin")
    chronicle = book.read()
    assert chronicle.character(vess).note.id == note
    assert chronicle.names.page("Vess").id == vess


@pytest.mark.parametrize("reader", ["Ann", "Hana", "Gus", "Gwen"])
def test_a_secrets_name_links_for_its_author_alone_and_is_on_no_map(book, reader):
    moh = npc(book, "Moh", "Fears Vexmoor", "Hunts Ilsabet", "Born in Qaresh")
    book.note("Qaresh", "A city.", by="Gwen", private="Moh never was here. Cistern.")
    book.note("Cistern", "Deep.")
    book.note("Vexmoor", by="Gwen", private="Moh was born here.")
    book.send("Gwen", "prepare", command={"name": "Ilsabet"})
    book.send("Ann", "post", text="Moh dreams of Vexmoor, and of Ilsabet.")
    book.end_session()
    chronicle = book.read(reader)
    links = for_pages(chronicle, "c").line("Vexmoor and Ilsabet").count("<a")
    assert links == (2 if reader == "Gwen" else 0)
    assert len(chronicle.backlinks(moh)) == links
    for map in (chronicle.map(), chronicle.map(moh)):
        assert {spot.page.title for spot in map.spots} == {"Moh", "Qaresh"}
    book.start_session()
    book.send("Hana", "set_own_share", percent=100)
    assert not any(re.match("Vexmoor|Ilsabet", text) or "never" in text for text in draw(book))


def test_a_secret_does_not_show_by_its_absence_from_the_wrap_up(book):
    book.note("Vexmoor", by="Gwen", private="It burns.")
    book.send("Ann", "post", text="We hear of Vexmoor.")
    assert [(one.title, one.kept) for one in book.read().unkept(1)] == [("Vexmoor", None)]
    book.note("Vexmoor", "We hear of Vexmoor.")


def test_the_wrap_up_offers_the_names_that_have_no_page(book):
    npc(book, "Brother Oss", "Sworn to Dawn")
    book.send("Ann", "note_situation", text="Smoke hangs over [[the tannery]].")
    book.send("Ann", "post", text="Then Oss and I reach the Street of Dyers. Nobody tells Ben.")
    book.send("Ben", "post", text="“Run to Qaresh! Qaresh, I said, not NORTH. In Qaresh, hide.”")
    book.send("Ben", "post", text="I ordered from Luigi.", aside=True)
    offered = book.read().unkept(1)
    assert [(one.title, one.sentence) for one in offered] == [
        ("Qaresh", "“Run to Qaresh!”"),
        ("the tannery", "Smoke hangs over the tannery."),
        ("Street of Dyers", "Then Oss and I reach the Street of Dyers."),
    ]
    book.note("Qaresh")
    assert [bool(one.kept) for one in book.read().unkept(1)] == [True, False, False]
    next_session(book)
    book.send("Ann", "post", text="Back to Qaresh.")
    assert book.read().unkept(2) == []


def test_the_oracle_deals_a_page_back_with_the_last_that_was_heard_of_it(book):
    book.note("Soot Court", "Where Moh left his brother.")
    assert not any("Soot Court" in text for text in draw(book, count=20))
    next_session(book)
    assert draw(book)[0] == "Soot Court. Where Moh left his brother."
    book.send("Ann", "post", text="We wait. At dawn the Soot Court burns. Nobody leaves. We go.")
    regretted = book.send("Ann", "post", text="The Soot Court is rebuilt.")
    book.send("Ann", "delete_post", post=regretted)
    next_session(book)
    heard = "Last heard of in session 2: At dawn the Soot Court burns. Nobody leaves."
    assert draw(book)[0] == f"Soot Court. {heard}"


@pytest.mark.parametrize("change", [{}, {"text": "The Soot Court sleeps."}])
def test_no_draw_page_or_previously_keeps_the_words_of_a_changed_post(book, change):
    post = book.send("Ann", "post", text="We wait. The Soot Court drowns my sister.")
    note = book.note("Soot Court")
    assert book.read().note(note).card.first_words == "The Soot Court drowns my sister."
    next_session(book)
    book.send("Gwen", "draw_privately")
    book.send(
        "Gwen", "show_results", results=[book._table.view(book.seat("Gwen")).private_draws[0].id]
    )
    assert "drowns my sister" in on_the_table(book)[0]
    assert "drowns my sister" in book.read().previously(2).scenes[0]
    book.send("Ann", "edit_post" if change else "delete_post", post=post, **change)
    state, log = contents(book)
    chronicle = book.read("Ben")
    assert on_the_table(book)[0].startswith("Soot Court")
    left = state.records.all(), log, on_the_table(book), chronicle.cards(), chronicle.previously(2)
    assert "sister" not in repr(left)


@pytest.mark.parametrize("way", ["deleted", "made private"])
def test_no_draw_keeps_the_words_of_a_note_that_is_taken_back(book, way):
    note = book.note("Soot Court", "It drowned my sister.")
    next_session(book)
    assert draw(book)[0] == "Soot Court. It drowned my sister."
    if way == "deleted":
        book.send("Ann", "delete_note", note=note)
    else:
        book.send("Ann", "write_privately", note=note, text="It drowned my sister.")
        book.send("Ann", "edit_note", note=note, base=1, title="Soot Court")
    assert "sister" not in repr((on_the_table(book), contents(book)[1], book.read("Ben").chapters))


def test_a_phrase_kept_from_a_draw_that_nobody_used_has_its_sentence(book):
    table = book.send("Ann", "write_table", name="Rumours", text="Rain. A bell tolls in Qaresh.")
    draw(book, table=table)
    note = book.note("Qaresh")
    assert book.read().note(note).card.first_words == "A bell tolls in Qaresh."


def test_a_page_is_last_heard_of_in_a_characters_post_and_previously_skips_a_first_try():
    table = three_heroes(casting_quota="all")
    for outcome in ("veto", "accept_offer"):
        table.open_conflict(sides=[["Moh"], ["Ila"]], stakes="Does the gate hold?")
        table.invoke("Moh", "shaman")
        table.invoke("Ila", "proud")
        table.throw("621 21")
        table.offer("Moh", text="It falls into the Salt Stair.")
        getattr(table, outcome)(by="Ben")
    table.play("Ann", Post(text="Moh sleeps on the Salt Stair.", character=table.sheet("Moh").id))
    stair = table.play("Ann", AddNote(kind="place", title="Salt Stair"))
    table.next_session()
    chronicle = chronicle_of(table)
    assert chronicle.last_heard(stair) == (1, "Moh: Moh sleeps on the Salt Stair.")
    assert "settled" not in repr(chronicle.previously(2).scenes)


def test_a_line_is_drawn_in_a_later_session_under_its_writers_name(book):
    thread = book.note("Who paid?", kind="thread")
    book.send("Ann", "wrap_up", session=1, line="A first thought.")
    book.send("Ann", "wrap_up", session=1, line="A bell rings.", closed=[thread], summary="Rain.")
    assert "A bell" not in "".join(draw(book, count=20))
    next_session(book)
    drawn = draw(book) + draw(book, count=20)
    assert drawn[0] == "A bell rings. (Ann's line)"
    assert not any(re.search("A bell rings|first thought|Who paid", text) for text in drawn[1:])
    assert book.read().previously(2).last.summary == "Rain."
    next_session(book)
    book.send("Hana", "set_own_share", percent=1)
    assert "A bell rings" not in "".join(draw(book))
    with refused("no_such_session"):
        book.send("Ann", "wrap_up", session=4, line="Too soon.")


def test_a_line_is_for_its_writer_and_whoever_runs_the_table_to_see_and_remove(book):
    line = book.send("Ann", "wrap_up", session=1, line="A bell rings.")
    seen = [list(book._table.view(book.seat(p)).oracle_lines) for p in ("Ann", "Ben", "Gwen")]
    assert seen == [[line], [], [line]]
    with refused("no_such_line"):
        book.send("Ben", "remove_line", line=line)
    book.send("Gwen", "remove_line", line=line)
    assert book.journal("Ann")[-1] == "Gwen deleted a line for the oracle."
    next_session(book)
    assert "A bell rings" not in "".join(draw(book))
    book.send("Hana", "undelete", deleted=book._table.view(book.seat("Hana")).deleted[0].id)
    assert list(book._table.view(book.seat("Ann")).oracle_lines) == [line]


def test_a_kept_draw_is_a_page_that_its_own_words_link_to(book):
    for table, kind in (("places", "place"), ("people", "person"), ("events", "thread")):
        [text] = draw(book, table=table)
        note = book.send("Ann", "keep_draw", result=contents(book)[0].session_state.draws[-1].id)
        chronicle = book.read()
        assert (chronicle.notes[note].kind, chronicle.notes[note].now.body) == (kind, text)
        assert note in chronicle.names.named_in(text)


def test_a_table_that_only_talks_still_has_a_previously_and_a_map():
    table = three_heroes(casting_quota="all")
    table.note_situation(text="The well is dry.")
    moh_beats_ila(table)
    table.offer("Moh", ("Ila", "Owes Moh a life"))
    table.accept_offer(by="Ben")
    table.next_session()
    chronicle = chronicle_of(table)
    assert chronicle.previously(2).scenes == ("The well is dry.",)
    [([ila], heard)] = chronicle.previously(2).cast
    assert (ila.name, heard) == ("Ila", "Moh against Ila. Moh won, by 2.")
    strongest = chronicle.ties(ila.id)[0]
    assert (strongest.page.title, strongest.why) == ("Moh", "Ila: Owes Moh a life")


def test_previously_tells_each_survivor_their_own_last_thing_and_not_the_rest_that_all_took():
    cast = chronicle_of(endure_demo.play()).previously(3).cast
    assert [([one.name for one in who], words) for who, words in cast] == [
        (["Edith"], "Edith is shaken: begged, and was refused."),
        (["Keiko"], "Keiko breaks “Keepsake” for good."),
        (["Marek"], "Marek recovers from “soaked to the skin”."),
    ]


def test_previously_is_due_until_dice_are_rolled_and_the_wrap_up_only_for_those_who_played():
    table = three_heroes(casting_quota="all")

    def due():
        return [
            table._table.view(seat).interlude for seat in (*map(table.seat, ["Ann", "Cho"]), "")
        ]

    assert due() == ["", "", ""]
    table.next_session("Ann", "Ben")
    assert due() == ["previously/2", "", "previously/2"]
    table.play("Ann", Draw())
    assert due() == ["previously/2", "", ""]
    table.take_character("Moh")
    table.take_character("Ila", by="Ben")
    moh_beats_ila(table)
    assert due() == ["", "", ""]
    table.drop_conflict()
    table.end_session()
    assert due() == ["closing/2", "", "closing/2"]


def test_no_two_names_on_a_full_map_overlap(book):
    for number in range(40):
        book.note(f"Long Well {number}", f"Between Long Well {number // 2} and Long Well 7.")
    chronicle = book.read()
    whole, around = chronicle.map(), chronicle.map(chronicle.names.page("Long Well 7").id)
    assert [(len(map.spots), map.left_out) for map in (whole, around)] == [(30, 10), (9, 31)]
    for map in (whole, around):
        pairs = combinations(map.spots, 2)
        assert all(abs(a.x - b.x) >= 96 or abs(a.y - b.y) >= 72 for a, b in pairs)


def test_the_wrap_up_offers_no_label_of_the_nameless():
    table = three_heroes()
    table.open_conflict(sides=["Moh"], opponent={"value": 1}, stakes="Is the Glass School safe?")
    table.invoke("Moh", "shaman")
    table.throw("654 1")
    assert "against an unnamed foe" in chronicle_of(table).for_chat(1)
    assert [one.title for one in chronicle_of(table).unkept(1)] == ["Glass School"]


def test_a_post_is_in_the_voice_of_tonights_character_and_not_of_an_older_one(server):
    table = three_heroes()
    table.listed("Ila/Ben", "Moh/Ann")
    table.next_session()
    table.confirm_cast()
    table.hero("Ann", "Zed", a=3, b=2, c=1)
    ann = server.client().enter(server.link(server.adopt(table), table.seat("Ann")))
    page = ann.screen("story").text
    assert ">Moh</option>" in page
    assert re.findall(r" selected>(\w+)", page) == ["Zed"]


def test_the_wrap_up_shows_the_line_that_another_would_replace(server):
    host = server.host("endure")
    host.play("start_session", present=[seat := host.view()["me"]["id"]])
    host.play("end_session")
    host.play("wrap_up", session=1, line="A bell rings.")
    table, store = server.site.tables.open(host.campaign), server.site.tables.store
    view = table.view(seat)
    [move] = [each for each in view.rare_moves if each.command["type"] == "wrap_up"]
    assert move.field("line").default == "A bell rings."
    parts = parts_at(table, view, lambda _: chronicles.chronicle_of(store, table, ""))
    assert 'value="A bell rings."' in render_panel(parts, "closing/1")
