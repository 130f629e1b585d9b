"""Other packages' games, found by their entry points in a real process."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import ProcessServer

FAULTY = {
    "absent": ("no_such_module:GAME", "No module named 'no_such_module'"),
    "no_rules": ("tally:NO_RULES", "out of order"),
    "no_game": ("tally:fail", "not a Game or a Plugin"),
    "misnamed": ("tally:GAME", "must be named by its id, 'tally'"),
    "bad_view": ("tally:BAD_VIEW", "Opaque"),
    "bad_command": ("tally:BAD_COMMAND", "Opaque"),
    "endure": ("tally:GAME", "repeats the id"),
    "bad_extras": ("tally:BAD_EXTRAS", "out of order"),
}


def having(folder, **games):
    """An environment in which a package offers these games."""
    about = folder / "tally-1.dist-info"
    about.mkdir()
    (about / "METADATA").write_text("Name: tally\nVersion: 1\n")
    lines = (f"{id} = {target}" for id, target in games.items())
    (about / "entry_points.txt").write_text("\n".join(["[inglenook.games]", *lines]))
    shutil.copy(Path(__file__).with_name("tally.py"), folder)
    path = filter(None, [str(folder), os.environ.get("PYTHONPATH")])
    return os.environ | {"PYTHONPATH": os.pathsep.join(path)}


def inglenook(*words, env=None):
    command = [sys.executable, "-m", "inglenook", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, env=env, check=True)


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    faulty = {id: target for id, (target, _) in FAULTY.items()}
    return having(tmp_path_factory.mktemp("site"), tally="tally:GAME", **faulty)


@pytest.mark.sweep
def test_faulty_plugins_are_reported_and_the_rest_still_serve(mixed, tmp_path, capfd):
    with ProcessServer(tmp_path / "club.db", "--demo", env=mixed) as server:
        owner = server.client().enter(server.owner_link)
        demos = {listing["game"] for listing in owner.get("/api/campaigns").json()}
        assert demos == {"endure", "persistent_fantasy"}
        home = owner.get("/").text
        offered = re.findall(r'name="game" value="(\w+)"', home)
        assert offered == ["persistent_fantasy", "endure", "bad_extras", "tally"]
        assert "Learn Tally" not in home
        assert owner.post("/api/lessons", json={"game": "tally"}).json()["code"] == "no_lesson"
        assert "An Endure test" in owner.get("/odds").text
        assert "CountThings" in owner.get("/openapi.json").text

        ann = server.host("bad_extras")
        ann.play("prepare", command={"name": "<Wolves>", "how_many": 3})
        assert 'name="command.name" value="&lt;Wolves&gt;"' in ann.screen("chronicle/prepared").text
    reports = capfd.readouterr().err.splitlines()
    for id, (_, cause) in FAULTY.items():
        assert any(repr(id) in line and cause in line for line in reports), id


@pytest.mark.sweep
def test_faulty_plugins_leave_the_command_line_whole(mixed, tmp_path):
    listed = inglenook("campaigns", "--database", tmp_path / "club.db", env=mixed)
    assert "no campaigns yet" in listed.stdout
    assert "already an `inglenook campaigns`" in listed.stderr
    assert "no attribute 'missing'" in listed.stderr
    assert "Endure (endure)" in inglenook("lab", env=mixed).stdout


def test_rules_alone_make_a_table_whose_campaign_outlives_them(tmp_path):
    env, database = having(tmp_path, tally="tally:GAME"), tmp_path / "club.db"
    with ProcessServer(database, env=env) as server:
        ann = server.host("tally")
        ann.play("start_session", present=[ann.view()["me"]["id"]])
        (move,) = ann.view()["moves"]
        asked = [(field["label"], field["kind"], field["most"]) for field in move["fields"]]
        assert move["label"] == "Count things"
        assert asked == [("Name", "text", 0), ("How many", "number", 9)]
        ann.play("count_things", name="Sheep", how_many=4)
        for screen in ("table", "display", "story/sessions/1"):
            assert "Sheep make 4." in ann.screen(screen).text
        for screen in ("more", "oracle", "chronicle", "chronicle/map", "chronicle/prepared"):
            assert ann.screen(screen).is_success
        assert ann.attempt("prepare", command={}).json()["code"] == "nothing_to_prepare"
        export = f"/api/campaigns/{ann.campaign}/export"
        whole = ann.get(export).text

    with ProcessServer(database) as server:
        owner, stranger = server.client().enter(server.owner_link), server.client()
        assert "tally (not installed)" in owner.get("/").text
        page = owner.get(f"/c/{ann.campaign}/table").text
        assert "“tally”, which is not installed" in page
        assert export in owner.get("/").text
        assert owner.get(export).text == whole
        assert stranger.get(export).status_code == 403
        stranger.cookies = ann.cookies
        assert stranger.get("/").is_success
    assert "not installed" in inglenook("campaigns", "--database", database).stdout
    assert inglenook("export", ann.campaign, "--database", database).stdout == whole
