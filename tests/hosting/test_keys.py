"""No key or cookie is left anywhere that somebody else might read."""

from inglenook.store.backups import back_up
from inglenook.web.guards import Guards
from tests.support.browser import live
from tests.support.server import ProcessServer
from tests.support.tables import opened


def test_no_key_is_in_the_database_a_backup_an_export_or_the_output(location, tmp_path, capfd):
    with ProcessServer(location) as server:
        owner, ann = server.client().enter(server.owner_link), server.host("endure")
        links = [server.owner_link, *map(ann.link, ["Invite link", "Display", "Ann"])]
        devices = [owner, ann, server.join(ann, "Ben"), *(server.client().enter(k) for k in links)]
        for link in links:
            assert owner.post("/api/keys", json={"key": link + "x"}).status_code == 403
            assert owner.post("/api/keys", json={"key": [link]}).status_code == 422
        with ann.socket() as line:
            places = {"view": line.recv(15).encode()}
        places["export"] = ann.get(f"/api/campaigns/{ann.campaign}/export").content
        with opened(location) as tables:
            back_up(tables.store.database, tmp_path / "backup.db")
            secret = tables.store.database.beside("secret").read_text()
        places |= {file.name: file.read_bytes() for file in tmp_path.glob("*.db*")}
        server.process.terminate()
        places["output"] = (server.process.stdout.read() + capfd.readouterr().err).encode()

    keys = [*links, *(cookie for device in devices for cookie in device.cookies.values())]
    proofs = {secret, *(key.rpartition(".")[2] for key in keys)}
    assert len(proofs) >= 10
    assert b"Ben" in places["export"]
    assert b"Ben" in places["backup.db"]
    assert [name for name, data in places.items() for key in proofs if key.encode() in data] == []


def test_a_browser_sends_a_key_in_one_body_and_keeps_it_out_of_history(
    server, devices, monkeypatch
):
    link, requests, heard = server.host("endure").link("Ann"), [], []
    guard = Guards.__call__

    # Asking the browser for them takes a round trip, which the page may not outlive.
    def note_headers(guards, scope, *channels):
        heard.extend(scope["headers"])
        return guard(guards, scope, *channels)

    monkeypatch.setattr(Guards, "__call__", note_headers)
    key = link.rpartition(".")[2]
    page = devices.open(server.url)
    page.on("request", lambda r: requests.append((r.url, r.post_data)))
    page.goto(link)
    live(page)
    assert b"referer" in dict(heard)
    assert key not in str(heard)
    for address, _ in requests:
        assert address.startswith(server.url)
        assert key not in address.partition("#")[0]
    assert [url for url, body in requests if key in (body or "")] == [f"{server.url}/api/keys"]
    assert page.evaluate("document.cookie.replace(/=[^;]*/g, '')") == "inglenook_zone"
    page.go_back()
    assert "#" not in page.url
