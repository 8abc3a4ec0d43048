"""Letting papers out: as text, or into a file."""

from collections.abc import Sequence
from pathlib import Path

from papertui.errors import UserError
from papertui.formats.entry import Entry
from papertui.formats.writing import FORMATS, format_for


class ExistingFileError(UserError):
    pass


def as_text(entries: Sequence[Entry], format_name: str) -> str:
    return FORMATS[format_name].write(entries)


def format_of(path: Path) -> str:
    if found := format_for(path):
        return found.name
    endings = ", ".join(each.extensions[0] for each in FORMATS.values())
    raise UserError(f"{path.name} does not show a format. End it in one of {endings}.")


def save(text: str, path: Path, overwrite: bool) -> None:
    try:
        with path.expanduser().open(
            "w" if overwrite else "x", encoding="utf-8", newline=""
        ) as file:
            file.write(text)
    except FileExistsError:
        raise ExistingFileError(f"{path} exists already, and was left as it is.") from None
