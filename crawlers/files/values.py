"""Years, counts and lists, however an export or a person spelled them."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from datetime import date
from typing import ParamSpec

from ..errors import BadRecordError, SourceError
from ..records import Record, Skipped

_P = ParamSpec("_P")

_YEAR = re.compile(r"(?<![\d.,])([12])[.,' ]?(\d{3})(?:[01]\d[0-3]\d)?(?!\d)")
_DATED_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
# A count is whole, so three digits after a mark are thousands in any country.
_COUNT = re.compile(r"(\d{1,3}(?:[.,'’\s]\d{3}){1,3}|\d{1,12})(?:[.,]0{1,2})?")


def attempt(
    place: str, build: Callable[_P, Record], *args: _P.args, **kwargs: _P.kwargs
) -> Record | Skipped:
    try:
        return build(*args, **kwargs)
    except BadRecordError as error:
        return Skipped(place, str(error))


def cut_off(place: str) -> SourceError:
    return SourceError(f"the file is cut off at {place}. Export or download it again.")


def first(fields: Mapping[str, str], *names: str) -> str:
    """The first of these fields that is filled in."""
    return next(filter(None, map(fields.get, names)), "")


def year(text: str) -> int | None:
    """The year in '2021', '2021-03-04', '4 Mar 2021', '20210304' or '2,021'."""
    text = unicodedata.normalize("NFKC", text)
    if found := _DATED_YEAR.search(text):
        return int(found[0])
    found = _YEAR.match(text.strip())
    return int(found[1] + found[2]) if found else None


def count(text: str) -> int | None:
    found = _COUNT.fullmatch(text.strip())
    return int(re.sub(r"\D", "", found[1])) if found else None


def day(text: str) -> str | None:
    try:
        return date.fromisoformat(text[:10]).isoformat()
    except ValueError:
        return None


def keywords(text: str) -> list[str]:
    return re.split(r"[;|\n]" if ";" in text or "|" in text else r"[,\n]", text)
