"""Builds this system's download into dist/: `python -m scripts.download.build`.

It needs the `download` extra. It takes the whole package, and whatever pyproject.toml requires.
"""

import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

import inglenook
from scripts.download.licences import licences

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
NAME = "Inglenook"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
# Libraries import these only for features that Inglenook does not use.
_UNUSED = {
    *("tkinter", "readline", "pydoc_data", "mako.ext.pygmentplugin"),
    *("numpy.f2py", "numpy.polynomial", "numpy.testing"),
    *("sqlalchemy.orm", "sqlalchemy.ext.asyncio", "sqlalchemy.ext.baked"),
}
# It keeps millions of objects, which the garbage collector would search again and again.
_PYINSTALLER = "import gc; gc.set_threshold(200_000); from PyInstaller.__main__ import run; run()"


def required_distributions():
    """The names of all that the package and its Discord bot need, however indirectly."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = [*project["dependencies"], *project["optional-dependencies"]["discord"]]
    waiting = [(line, "") for line in [*lines, "certifi"]]
    found = set()
    while waiting:
        line, extra_of_parent = waiting.pop()
        needed = Requirement(line)
        if needed.marker and not needed.marker.evaluate({"extra": extra_of_parent}):
            continue
        distribution = metadata.distribution(needed.name)
        for extra in {"", *needed.extras}:
            if (distribution.name, extra) not in found:
                found.add((distribution.name, extra))
                waiting += [(line, extra) for line in distribution.requires or ()]
    return {"inglenook", *(name for name, _ in found)}


def freeze(folder, work):
    """Makes `folder`, with the program in it."""
    required = required_distributions()
    # Libraries import what they find, such as pytest and mypy in a developer's environment.
    installed = metadata.packages_distributions().items()
    strays = {module for module, sources in installed if required.isdisjoint(sources)}
    strays -= sys.stdlib_module_names
    # macOS asks about each unsigned file that was downloaded, so there it gets only one.
    one_file = SYSTEM == "macos"
    options = [
        "--onefile" if one_file else "--onedir",
        # It unpacks itself to run, and macOS clears the usual folder of files unread for 3 days.
        *(["--runtime-tmpdir=/private/var/tmp"] if one_file else []),
        f"--name={NAME}",
        f"--distpath={folder if one_file else folder.parent}",
        f"--workpath={work}",
        f"--specpath={work}",
        *([f"--icon={HERE / 'hearth.ico'}"] if SYSTEM == "windows" else []),
        "--log-level=WARN",
        "--noupx",
        f"--additional-hooks-dir={HERE / 'hooks'}",
        # With its sources: Alembic runs migrations from files, and snapshots carry their digest.
        "--collect-all=inglenook",
        # In a clone, the manual is not inside the package.
        f"--add-data={ROOT / 'docs'}:inglenook/docs",
        # Entry points and versions.
        *(f"--copy-metadata={name}" for name in sorted(required)),
        *(f"--exclude-module={module}" for module in sorted(strays | _UNUSED)),
    ]
    subprocess.run([sys.executable, "-c", _PYINSTALLER, *options, HERE / "entry.py"], check=True)
    # One is part of glibc, and works only with the rest of its release. The other is for voice.
    for library in ("libmvec.so.1", "libopus.so.0"):
        (folder / "_internal" / library).unlink(missing_ok=True)


def pack(folder, into):
    stem = f"{NAME}-{inglenook.__version__}-{SYSTEM}-{platform.machine().lower()}"
    if SYSTEM == "windows":
        return Path(shutil.make_archive(into / stem, "zip", folder.parent, folder.name))
    # The default level takes three times as long.
    with tarfile.open(archive := into / f"{stem}.tar.gz", "w:gz", compresslevel=6) as packing:
        packing.add(folder, folder.name)
    return archive


def build(into):
    """Returns the archive."""
    into.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, NAME)
        freeze(folder, Path(scratch, "work"))
        shutil.copy(HERE / "read-me.txt", folder / "Read me.txt")
        others = required_distributions() - {"inglenook"}
        (folder / "Licences.txt").write_text(licences(others), "utf-8")
        return pack(folder, into)


if __name__ == "__main__":
    archive = build(ROOT / "dist")
    print(f"{archive}: {archive.stat().st_size / 1e6:.0f} MB")
