"""Records of tagged lines, which RIS and Web of Science's plain text share."""

import re
from collections.abc import Iterator

import rispy

from . import values

Tags = dict[str, list[list[str]]]
"""For each tag, each time that it occurs, its lines."""


class _Parser(rispy.RisParser):  # type: ignore[misc]
    """Keeps every value under its tag. rispy's defaults drop repeats and split wrapped lines."""

    def __init__(self, start: str, line: re.Pattern[str]) -> None:
        super().__init__(mapping={start: start})
        self.START_TAG = start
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
    """Each record with its place. One that lacks its end tag stops where the next begins."""
    parser = _Parser(start, line)
    lines = text.split("\n")
    starts = [n for n, each in enumerate(lines) if parser.parse_line(each)[0] == start]
    if not starts:
        return
    closed = any(parser.parse_line(each)[0] == "ER" for each in lines[starts[-1] :])
    if not closed and lines[-1].strip():
        raise values.cut_off(f"line {len(lines)}")
    for begin, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        (tags,) = parser.parse_lines(iter([start, *lines[begin + 1 : end], "ER  - "]))
        tags[start] = [[parser.parse_line(lines[begin])[1]]]
        yield f"line {begin + 1}", tags
