"""The licences of all that a download holds, as one text to put beside the program."""

import re
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

_LICENCE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING|NOTICE)")
_OPENING = """\
Inglenook's download holds Python and the packages below, each under its own licence.
A package's section also covers the libraries that it brings. pillow_heif brings some
under the GNU GPL and LGPL, and says where their sources are. The texts of those
licences are at the end.
"""


def licences(distributions):
    sections = {f"Python {sys.version.split()[0]}": [_pythons_own()]}
    for each in map(metadata.distribution, sorted(distributions, key=str.lower)):
        files = [file.locate() for file in each.files if _LICENCE.search(file.as_posix())]
        if not files:
            sys.exit(f"{each.name} comes with no licence, so a download cannot hold it.")
        sections[f"{each.name} {each.version}"] = files
    sections["The GNU licences"] = sorted(Path(__file__).with_name("gnu").iterdir())
    parts = [_OPENING]
    for title, files in sections.items():
        parts += [f"{'=' * 80}\n{title}\n{'=' * 80}"]
        parts += [file.read_text("utf-8", errors="replace") for file in files]
    return "\n\n".join(parts)


def _pythons_own():
    # Windows keeps it beside python.exe, and conda lengthens its name.
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    return next(file for folder in folders for file in folder.glob("LICENSE*.txt"))
