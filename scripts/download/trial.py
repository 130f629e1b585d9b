"""Plays a built download, on any system: `python -m scripts.download.trial ARCHIVE`.

It visits whatever freezing can break: migrations, entry points, data files and workers.
"""

import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

from tests.support.download import Launched, unpacked, without_python

OLD_DATABASE = Path(__file__).parents[2] / "tests" / "frozen" / "1.0.0" / "inglenook.db"


def play_a_conflict(server):
    ann = server.host()
    ben = server.join(ann, "Ben")
    ann.play("start_session", present=[device.view()["me"]["id"] for device in (ann, ben)])
    traits = [{"name": n, "value": v} for n, v in [("Shaman", 3), ("Lucky", 4), ("Fisher", 1)]]
    moh = ann.play("create_character", name="Moh", traits=traits)
    ben.play("open_conflict", sides=[moh], opponent={"description": "bandits", "value": 2})
    ann.play("invoke", character=moh, trait="Shaman")
    bandits = next(id for id in ann.view()["conflict"]["fighters"] if id != moh)
    with ben.socket() as line:
        line.recv(30)
        ann.play("roll", anyway=True, faces={moh: [6, 6, 5], bandits: [2, 1]})
        verdict = json.loads(line.recv(30))["conflict"]["readings"][0]["verdict"]
    assert verdict == "Moh wins with 3 successes", verdict
    ann.play("make_offer", text="The bandits flee the spirits.")
    ben.play("accept_offer")
    assert "flee the spirits" in ben.screen("story/sessions/1").text
    print(f"Played a conflict: {verdict}.")
    return ann


def use_the_workers(device):
    api = f"/api/campaigns/{device.campaign}"
    preview = device.post(f"{api}/oracle/preview", content="Weather:\nSleet\nFog")
    assert "Sleet" in preview.text, preview.text
    Image.new("RGB", (64, 64), "orange").save(picture := io.BytesIO(), "PNG")
    device.post(f"{api}/pictures", content=picture.getvalue()).raise_for_status()


def open_every_campaign(owner):
    campaigns = owner.get("/api/campaigns").json()
    assert {each["game"] for each in campaigns} == {"persistent_fantasy", "endure"}
    for each in campaigns:
        page = owner.get(f"/c/{each['id']}/table").raise_for_status().text
        for address in set(re.findall(r'"(/static/[^"#]+)', page)):
            owner.get(address).raise_for_status()


def use_the_command_line(program, folder, env):
    def said(*arguments):
        done = subprocess.run([program, *arguments], env=env, capture_output=True, encoding="utf-8")
        return done.stdout + done.stderr

    assert "Run the table" in (text := said("--help")), text
    old = shutil.copy(OLD_DATABASE, folder / "old.db")
    assert "Endure" in (text := said("campaigns", f"--database={old}")), text
    serve = [program, "serve", "--no-browser", "--port=0", f"--database={old}"]
    with Launched(*serve, env=env) as server:
        server.client().enter(server.owner_link).ok("/api/owner/quit", now=True)
        assert server.process.wait(60) == 0
    assert any(folder.rglob("*-before-upgrade.db"))
    assert "The download leaves it out" in (text := said("lab", "run", "ties")), text


def read_the_manual(device):
    page = device.get("/manual?page=endure-first-session").raise_for_status().text
    device.get(re.search(r'"(/static/docs/[^"]+)', page)[1]).raise_for_status()


def try_out(program, folder):
    env = without_python(folder, INGLENOOK_DATABASE=str(folder / "club.db"))
    assert "x265" in program.with_name("Licences.txt").read_text("utf-8")
    use_the_command_line(program, folder, env)
    # This only loads the bot. It has no token to connect with.
    subprocess.run([program, "-P", "-m", "inglenook.discord.connection"], env=env, check=True)
    serve = [program, "serve", "--no-browser"]
    with Launched(*serve, "--port=0", "--demo", env=env) as server:
        ann = play_a_conflict(server)
        use_the_workers(ann)
        owner = server.client().enter(server.owner_link)
        open_every_campaign(owner)
        read_the_manual(owner)
        owner.ok("/api/odds/conflict", pools={"A": 8, "B": 6})
        again = subprocess.run(serve, env=env, capture_output=True, encoding="utf-8", timeout=120)
        assert server.owner_link in again.stdout, again
        owner.ok("/api/owner/quit", now=True)
        assert server.process.wait(60) == 0
    with Launched(*serve, "--port=0", env=env) as server:
        ann.base_url = server.url
        assert "flee the spirits" in ann.screen("story/sessions/1").text
        server.client().enter(server.owner_link).ok("/api/owner/quit", now=True)
        assert server.process.wait(60) == 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        try_out(unpacked(Path(sys.argv[1]), Path(scratch)), Path(scratch))
    print("The download works.")
