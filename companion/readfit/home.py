"""The folder that holds a reader's data, and the two ways of writing there durably."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path


def data_home() -> Path:
    """`READFIT_HOME` or the platform's user data folder, created for its owner alone."""
    chosen = os.environ.get("READFIT_HOME")
    home = Path(chosen).expanduser() if chosen else user_data_path("readfit", appauthor=False)
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    home.chmod(0o700)
    return home.resolve()


def replace_file(path: Path, content: bytes) -> None:
    """Give `path` this content so that a crash leaves either the old file or the new one.

    The draft has a fixed name, so crashes leave no litter; writers of one path take turns.
    """
    draft = path.with_name(f".{path.name}.draft")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    if os.name == "posix":  # Windows cannot open a folder, and needs no such step
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def transaction(path: Path, schema: str) -> Iterator[sqlite3.Connection]:
    """Open a database, and commit on leaving.

    The extension deletes what is acknowledged, so commits are fully synced. Deleted rows are
    overwritten, and the log is folded in when the last connection closes.
    """
    with closing(sqlite3.connect(path, timeout=30)) as database:
        database.executescript(
            f"PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON; {schema}"
        )
        with database:
            yield database
