"""Years, counts and lists, however an export or a person spelled them."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import ParamSpec

from ..errors import BadRecordError, SourceError
from ..records import Record, Skipped

_P = ParamSpec("_P")

_YEAR = re.compile(r"(?<![\d.,])([12])[.,' ]?(\d{3})(?:[01]\d[0-3]\d)?(?!\d)")
_DATED_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
# A count is whole, so three digits after a mark are thousands in any country.
_COUNT = re.compile(r"(\d{1,3}(?:[.,'’\s]\d{3}){1,3}|\d{1,12})(?:[.,]0{1,2})?")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,9})?[Ee]\+?0?\d")
_SERIAL_DAY = re.compile(r"([1-4]\d{4})(?:[.,]\d+)?")
_TIME = re.compile(r"[T ]\d\d?:.*")
_DAY_FORMS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %b %Y", "%b %d %Y", "%d %B %Y", "%B %d %Y")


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
    if found := _SCIENTIFIC.fullmatch(text.strip()):
        return round(float(found[0].replace(",", ".")))
    found = _COUNT.fullmatch(text.strip())
    return int(re.sub(r"\D", "", found[1])) if found else None


@lru_cache(maxsize=64)
def day(text: str) -> str | None:
    """The ISO form of a date that has only one reading, which 01/02/2024 has not."""
    readings = {serial_day(text)}
    plain = re.sub(r"[-/., ]+", " ", _TIME.sub("", text[:40]))
    for form in _DAY_FORMS:
        with suppress(ValueError):
            readings.add(datetime.strptime(plain, form).date())
    days = [reading.isoformat() for reading in readings if reading]
    return days[0] if len(days) == 1 else None


def serial_day(text: str) -> date | None:
    """How spreadsheets write a date that has lost its format."""
    found = _SERIAL_DAY.fullmatch(text)
    return date(1899, 12, 30) + timedelta(int(found[1])) if found else None


def keywords(text: str) -> list[str]:
    return re.split(r"[;|\n]" if ";" in text or "|" in text else r"[,\n]", text)
