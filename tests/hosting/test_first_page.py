"""What the front page does not wait for. benchmarks/download.py times it."""

import os
import sys

from tests.support.download import Launched, without_python

LOADED_WHEN_NEEDED = {
    *("aiohttp", "alembic", "bs4", "cryptography", "discord", "httpx", "markdown_it"),
    *("matplotlib", "numpy", "PIL", "psycopg", "pygments", "python_calamine", "rich"),
    *("ruamel", "segno"),
}
REPORTING = """
import sys
from inglenook.cli.main import main
try:
    main()
finally:
    print(*sys.modules)
"""


def test_a_first_launch_loads_no_heavy_library(tmp_path):
    command = [sys.executable, "-c", REPORTING, "serve", "--no-browser", "--port=0"]
    env = without_python(tmp_path, PYTHONPATH=os.pathsep.join(sys.path))
    with Launched(*command, env=env) as server:
        owner = server.client().enter(server.owner_link)
        assert "Persistent Fantasy" in owner.get("/").text
        owner.ok("/api/owner/quit", now=True)
        *_, modules = server.process.stdout.read().splitlines()
    assert "sqlalchemy" in modules.split()
    assert LOADED_WHEN_NEEDED & set(modules.split()) == set()
