"""A whole library as one SQLite file, and back."""

import shutil
import sqlite3
import tempfile
from datetime import datetime
from pathlib import Path

from papertui.errors import UserError

from .database import Database
from .library import FILE_NAME


def back_up(database: Database, target: Path) -> None:
    """Safe while other programs write. The target appears whole or not at all."""
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        copy = Path(scratch, FILE_NAME)
        database.rows("VACUUM INTO ?", str(copy))
        copy.chmod(0o600)
        copy.replace(target)


def restore(backup: Path, folder: Path) -> Path | None:
    """Replace a folder's library by a backup. Returns where the former library was put."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    current = folder / FILE_NAME
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        source = _checked(backup, Path(scratch, FILE_NAME))
        former = _set_aside(current) if current.exists() else None
        target = Database(current)
        # SQLite's own copying keeps programs that have the library open consistent.
        with target.explained():
            source.connection.backup(target.connection)
        source.close()
        target.close()
    return former


def _checked(backup: Path, copy: Path) -> Database:
    shutil.copyfile(backup, copy)
    refusal = UserError(f"{backup} is not a whole papertui backup. Nothing was changed.")
    if not copy.stat().st_size:
        raise refusal
    try:
        database = Database(copy)
        whole = database.column("PRAGMA integrity_check") == ["ok"]
    except UserError as error:
        if isinstance(error.__cause__, sqlite3.Error):
            raise refusal from error
        raise UserError(str(error).replace(str(copy), str(backup))) from error
    if not whole:
        raise refusal
    return database


def _set_aside(current: Path) -> Path:
    former = current.with_name(f"before-restore-{datetime.now():%Y%m%d-%H%M%S-%f}.db")
    try:
        database = Database(current)
        back_up(database, former)
        database.close()
    except UserError:
        # It cannot be read, so it moves away byte for byte, with its log.
        for suffix in ("-shm", "-wal", ""):
            if (part := Path(f"{current}{suffix}")).exists():
                part.replace(f"{former}{suffix}")
    return former
