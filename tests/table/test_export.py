import json
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
import sqlalchemy as sa

from inglenook import Refusal
from inglenook.campaign.undo import Undo
from inglenook.plugins import all_games, game_named
from inglenook.store import schema
from inglenook.table.chronicles import chronicle_of
from inglenook.table.export_format import export_campaign
from inglenook.table.importing import import_campaign
from inglenook.table.library import contents
from tests.support.long_play import played_at_random
from tests.support.night import Night
from tests.support.rules import refused
from tests.support.tables import demos, logged, opened


@pytest.fixture
def tables(tmp_path):
    with opened(tmp_path / "first.db") as tables:
        yield tables


def exported(tables, table):
    export_campaign(tables.store, table.id, file := BytesIO())
    return file.getvalue()


def stored_campaigns(tables):
    with tables.store.database.reading() as connection:
        return len(connection.execute(sa.select(schema.campaigns)).all())


def test_an_export_carries_a_pasted_scenario_and_how_far_it_has_got(tables):
    night = Night()
    night.go_on(2)
    original = tables.create(*contents(night))
    copy = import_campaign(tables, BytesIO(exported(tables, original))).live.state.game_state
    assert copy.night == original.live.state.game_state.night
    assert (copy.night.here.name, copy.night.stages_left[0].name) == ("The gallery", "The shaft")


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("game", all_games())
def test_export_import_export_gives_the_same_history_and_state(tables, game, seed):
    state, log = contents(played_at_random(game_named(game), seed, 300))
    assert any(entry.undone for entry in log)
    assert len({e.type for entry in log for e in entry.events} & state.game.events.keys()) > 5
    original = tables.create(state, log)
    first = exported(tables, original)

    copy = import_campaign(tables, BytesIO(first))

    assert copy.id != original.id
    assert exported(tables, copy) == first
    assert list(logged(tables.store, copy.live)) == log
    assert (copy.live.state.game_state, copy.live.state.session_state) == (
        state.game_state,
        state.session_state,
    )
    for kind in {type(record) for record in state.records.all()}:
        assert copy.live.state.records.of(kind) == (state.records.of(kind) if kind.exported else {})
    for table in (original, copy):
        table.act(next(iter(state.players())), Undo())
    assert copy.live.state[:3] == original.live.state[:3]


@pytest.fixture(scope="module")
def played():
    return contents(played_at_random(game_named("endure"), 1, 150))


@pytest.fixture
def file(tables, played):
    return exported(tables, tables.create(*played))


@pytest.mark.parametrize(
    "saved",
    [
        lambda file: file.replace(b"\n", b"\r\n"),
        lambda file: b"\xef\xbb\xbf" + file,
        lambda file: b"\n" + file.replace(b"\n", b" \n\n"),
        lambda file: file.rstrip(),
    ],
)
def test_a_file_saved_again_by_an_editor_gives_the_same_campaign(tables, file, saved):
    assert exported(tables, import_campaign(tables, BytesIO(saved(file)))) == file


def test_a_file_cut_short_anywhere_is_refused(tables, file):
    second_line = file.index(b"\n") + 1
    cuts = Random(1).sample(range(second_line, len(file) - 2), 20)
    for cut in [*cuts, second_line, file.rindex(b'{"end"')]:
        with refused("cut_short", f"Line {len(file[:cut].splitlines())}:"):
            import_campaign(tables, BytesIO(file[:cut]))
    assert stored_campaigns(tables) == 1


def changed(file, marker, change):
    """The file with the first line that holds `marker` changed, and that line's number."""
    lines = file.splitlines()
    place = next(place for place, line in enumerate(lines) if marker.encode() in line)
    row = json.loads(lines[place])
    (row.get("entry") or row.get("record") or row).update(change)
    lines[place] = json.dumps(row).encode()
    return BytesIO(b"\n".join(lines)), place + 1


DROPPED = {"type": "obstacle_dropped", "id": "x", "v": 1}
WITH_A_GHOST = {"type": "session_started", "present": ["ghost"], "v": 1}


@pytest.mark.parametrize(
    ("marker", "change", "cause"),
    [
        ("format", {"version": 2, "more": 1}, "Upgrade Inglenook"),
        ("format", {"game": "chess"}, "no game 'chess'"),
        ("format", {"format": "other"}, "not a campaign exported"),
        ('"seat"', {"type": "device"}, "no devices"),
        ('"seat"', {"type": "spell"}, "does not know the record 'spell'"),
        ('"cover"', {"name": "x" * 201}, "at most 200 characters"),
        ('"private_text"', {"author": "ghost"}, "a seat, ghost,"),
        ('"private_text"', {"note": "gone"}, "belongs to no note"),
        ('"preparation"', {"command": {}}, "Name: this is needed"),
        ('"entry"', {"actor": "ghost"}, "a seat, ghost,"),
        ('"entry"', {"session": 9}, "says session 9"),
        ('"entry"', {"at": "2020-01-01T10:00:00"}, "timezone"),
        ('"events"', {"events": [{**DROPPED, "v": 2}]}, "(version 2)"),
        ('"events"', {"events": [{"type": []}]}, "needs a type and a version"),
        ('"session_started"', {"events": [WITH_A_GHOST], "undone": False}, "a seat, ghost,"),
        ('"retracts"', {"retracts": "another"}, "does not take back the latest"),
        ('{"end"', {"end": 3}, "should hold 3 records"),
    ],
)
def test_a_faulty_line_is_refused_with_its_number_and_cause(tables, file, marker, change, cause):
    faulty, number = changed(file, marker, change)
    with pytest.raises(Refusal) as caught:
        import_campaign(tables, faulty)
    assert caught.value.message.startswith(f"Line {number}: ")
    assert cause in caught.value.message
    assert stored_campaigns(tables) == 1


@pytest.mark.parametrize(
    ("marker", "change", "cause"),
    [
        ('"host":true', {"host": False}, "has no host"),
        ('"cover"', {"id": "other"}, "needs one cover"),
        ('"retracts"', {"retracts": None}, "undo"),
    ],
)
def test_a_campaign_that_no_table_could_have_played_is_refused(tables, file, marker, change, cause):
    with refused("broken_invariant", cause):
        import_campaign(tables, changed(file, marker, change)[0])


def test_an_import_is_held_to_the_rules_of_its_game(tables, file):
    rows = [json.loads(line) for line in file.splitlines()]
    entries = [row["entry"] for row in rows if "entry" in row]
    pack = {"type": "settings_changed", "v": 1, "settings": {"pack": "missing"}}
    last = {**entries[-1], "events": [pack], "retracts": None}
    rows[-1:] = [{"entry": last}, {"end": rows[-1]["end"] + 1}]
    with refused("broken_invariant", "breaks a rule of Endure: the chosen pack is missing"):
        import_campaign(tables, BytesIO("\n".join(map(json.dumps, rows)).encode()))


@pytest.mark.sweep
def test_a_file_that_lost_any_one_action_is_refused_or_still_whole(tables, file):
    lines = file.splitlines()
    lines[-1] = b'{"end":%d}' % (len(lines) - 3)
    causes = []
    for place in range(1, len(lines) - 1, 3):
        try:
            import_campaign(tables, BytesIO(b"\n".join(lines[:place] + lines[place + 1 :])))
        except Refusal as refusal:
            causes.append(refusal.message)
    assert all(cause.startswith("Line ") for cause in causes)
    assert any("does not fit what came before" in cause for cause in causes)


@pytest.mark.parametrize("junk", [b"", b"\xff\xfe{\0", b"[" * 100_000, b"PK\3\4", b"[]", b"a,b"])
def test_what_is_no_export_is_refused(tables, junk):
    with refused("bad_export"):
        import_campaign(tables, BytesIO(junk))


def test_a_campaign_is_listed_only_once_it_is_whole_and_a_failure_leaves_nothing(tables, played):
    state, log = played

    def failing():
        yield from log * 3
        assert (stored_campaigns(tables), tables.store.listings()) == (1, [])
        raise OSError

    with pytest.raises(OSError, match=r"^$"):
        tables.create(state, failing())
    assert stored_campaigns(tables) == 0


def test_the_example_in_the_docs_imports(tables):
    page = (Path(__file__).parents[2] / "docs" / "files.md").read_bytes()
    state = import_campaign(tables, BytesIO(page.split(b"```json")[1].split(b"```")[0])).live.state
    assert (state.info.name, state.session_state.present) == ("The Last Carriage", {"gwen"})


@pytest.mark.parametrize("game", demos())
def test_either_database_gives_back_the_same_export_and_chronicle(tables, location, game):
    original = tables.create(*demos()[game])
    file = exported(tables, original)
    with opened(location) as others:
        copy = import_campaign(others, BytesIO(file))
        assert exported(others, copy) == file
        chapters = chronicle_of(others.store, copy, "").chapters
    assert len(chapters) >= 3
    assert chapters == chronicle_of(tables.store, original, "").chapters
