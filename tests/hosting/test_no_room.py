"""Full disks, oversized files, and downloads that nobody waits for."""

import resource
import tempfile
import threading
import time
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from io import BytesIO

import pytest

from inglenook.core import limits
from inglenook.core.refusal import Refusal
from inglenook.table.importing import import_campaign
from inglenook.web.routes import home
from tests.support.command_line import inglenook
from tests.support.server import serving
from tests.support.tables import new_table, opened, say


def test_a_full_temporary_folder_is_named_as_the_cause(server, monkeypatch):
    ann, owner = server.host(), server.client().enter(server.owner_link)
    export = ann.get(address := f"/api/campaigns/{ann.campaign}/export").content
    monkeypatch.setattr(tempfile, "TemporaryFile", partial(open, "/dev/full", "r+b"))
    for answer in (ann.get(address), owner.post("/api/imports", content=export)):
        assert (answer.status_code, answer.json()["code"]) == (503, "no_room")
        assert "temporary folder failed: No space left" in answer.json()["message"]


@pytest.mark.sweep
def test_an_export_to_a_full_disk_leaves_no_file(tmp_path, monkeypatch):
    # Python 3.11 would cache a module cut short at the limit, for every later test to import.
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    with opened(tmp_path / "club.db") as tables:
        say(table := new_table(tables), *["word " * 3_000] * 10)
    (stick := tmp_path / "stick").mkdir()
    done = inglenook(
        *("export", table.id, stick / "salt.jsonl", "--database", tmp_path / "club.db"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
    )
    assert (done.returncode, "Cannot write" in done.stderr) == (2, True)
    assert list(stick.iterdir()) == []


def test_an_overlong_line_is_refused_before_it_is_all_read(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_LINE_BYTES", limits.MEGABYTE)
    file = BytesIO(b"\n" + b"[" * 3 * limits.MEGABYTE)
    with opened(tmp_path / "club.db") as tables, pytest.raises(Refusal, match=r"Line 2: .* 1 MB"):
        import_campaign(tables, file)
    assert file.tell() < 2 * limits.MEGABYTE


@pytest.fixture
def endless_export(monkeypatch):
    begun, broken_off = threading.Event(), threading.Event()

    def write(_store, _campaign, file):
        begun.set()
        try:
            for _ in range(3_000):
                file.write(b".")
                time.sleep(0.01)
        except ValueError:
            broken_off.set()
            raise

    monkeypatch.setattr(home, "export_campaign", write)
    return begun, broken_off


def test_a_download_ends_when_its_client_leaves(server, endless_export):
    ann, (begun, broken_off) = server.host(), endless_export
    request = ann.build_request("GET", f"/api/campaigns/{ann.campaign}/export")
    with closing(HTTPConnection(request.url.host, request.url.port)) as connection:
        connection.request("GET", request.url.path, headers=request.headers)
        assert begun.wait(15)
    assert broken_off.wait(15)


def test_a_server_stopped_during_a_download_says_so_and_prints_no_traceback(
    tmp_path, endless_export, capfd
):
    (begun, broken_off), answers = endless_export, []
    with serving(tmp_path / "club.db") as server:
        ann = server.host()
        address = f"/api/campaigns/{ann.campaign}/export"
        (asking := threading.Thread(target=lambda: answers.append(ann.get(address)))).start()
        assert begun.wait(15)
    asking.join()
    assert broken_off.wait(15)
    assert answers[0].json()["code"] == "stopping"
    assert "Traceback" not in capfd.readouterr().err
