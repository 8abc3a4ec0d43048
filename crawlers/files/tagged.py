"""Records of tagged lines, which RIS and Web of Science's plain text share."""

import re
from collections.abc import Iterator

import rispy

from . import values

Tags = dict[str, list[list[str]]]
"""For each tag, each time that it occurs, its lines."""

_END = "ER"
_OPENING = "opening"
"""Stands before each record for rispy, so that the real start tag is kept like any other."""


class _Parser(rispy.RisParser):  # type: ignore[misc]
    """Keeps every value under its tag. rispy's defaults drop repeats and split wrapped lines."""

    START_TAG = _OPENING

    def __init__(self, line: re.Pattern[str]) -> None:
        super().__init__(mapping={_OPENING: _OPENING})
        self._line = line

    def parse_line(self, line: str) -> tuple[str | None, str]:
        found = self._line.match(line)
        return (found[1].upper(), line[found.end() :].strip()) if found else (None, line.strip())

    def _add_tag(self, record: Tags, tag: str, text: str, extend_multiline: bool = False) -> None:
        if not extend_multiline:
            record.setdefault(tag, []).append([text])
        elif tag and text:
            record[tag][-1].append(text)


def records(text: str, start: str, line: re.Pattern[str]) -> Iterator[tuple[str, Tags]]:
    """Each record with its place."""
    parser = _Parser(line)
    lines = text.split("\n")
    for begin, end in _spans([parser.parse_line(each)[0] for each in lines], start):
        if end == len(lines) and lines[-1].strip():
            raise values.cut_off(f"line {end}")
        (tags,) = parser.parse_lines(iter([_OPENING, *lines[begin:end], f"{_END}  - "]))
        del tags[_OPENING]
        yield f"line {begin + 1}", tags


def _spans(tags: list[str | None], start: str) -> Iterator[tuple[int, int]]:
    """A record may lack its start tag or its end tag. Tags with neither are strays."""
    begin = None
    for number, tag in enumerate([*tags, start]):
        if tag in (start, _END):
            if begin is not None and (tag == _END or tags[begin] == start):
                yield begin, number
            begin = number if tag == start else None
        elif tag and begin is None:
            begin = number
