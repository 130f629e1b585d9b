"""`inglenook export`: one campaign as a file."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from inglenook.cli.data import DatabaseOption, open_store
from inglenook.core.refusal import Refusal


def export(
    campaign: Annotated[str, typer.Argument(help="Its id or its name.")],
    file: Annotated[
        Path | None, typer.Argument(help="A new file. By default, standard output.")
    ] = None,
    database: DatabaseOption = None,
) -> None:
    """Write a whole campaign as JSON Lines. It holds every secret, but no keys."""
    from inglenook.core.files import scratch_file, whole_file
    from inglenook.table.export_format import export_campaign

    with closing(open_store(database, "read")) as store:
        id = store.id_of(campaign)
        if file is None:
            with scratch_file() as whole:
                export_campaign(store, id, whole)
                whole.seek(0)
                with _writing("it"):
                    shutil.copyfileobj(whole, sys.stdout.buffer)
                    sys.stdout.buffer.flush()
            return
        with _writing(file):
            if file.exists():
                raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
            with whole_file(file) as draft, draft.open("wb") as new:
                export_campaign(store, id, new)
    print(f"Wrote {file}. It holds every secret, so keep it from the players.")


@contextmanager
def _writing(what: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal("bad_file", f"Cannot write {what}: {error.strerror}.") from error
