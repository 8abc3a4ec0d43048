"""Styled text as plain pairs, so that nothing a paper or a user says is ever read as markup."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from rich.cells import cell_len, set_cell_size
from textual.content import Content

Span = tuple[str, str]
"""Some text and its style, such as "bold $primary"."""
Line = list[Span]

MUTED, FAINT, KEY = "$muted", "$faint", "bold $primary"
_CONTROLS = {code: " " for code in (*range(32), *range(127, 160)) if code != ord("\n")}


def printable(text: str) -> str:
    return text if text.isprintable() else text.translate(_CONTROLS).replace("\n", " ")


def fitted(text: str, width: int) -> str:
    """Exactly `width` cells."""
    if width < 1:
        return ""
    text = printable(text[: 4 * width])
    spare = width - cell_len(text)
    return text + " " * spare if spare >= 0 else set_cell_size(text, width - 1) + "…"


def width_of(line: Line) -> int:
    return sum(cell_len(text) for text, _ in line)


def spread(left: Line, right: Line, width: int) -> Line:
    """One part at each end of a line. The last span of the left one gives way."""
    *fixed, (text, style) = left
    return [*fixed, (fitted(text, width - width_of(fixed) - width_of(right)), style), *right]


def bar(shares: Sequence[tuple[float, str]], width: int) -> Line:
    """Parts of a whole, each in its style."""
    ends = [min(round(end * width), width) for end in accumulate(share for share, _ in shares)]
    parts = zip([0, *ends], ends, shares, strict=False)
    filled = [("━" * (end - start), style) for start, end, (_, style) in parts if end > start]
    return [*filled, ("─" * (width - max(ends, default=0)), FAINT)]


def prose(lines: Iterable[Line | str]) -> Content:
    """For widgets that wrap their text."""
    spanned = ([(line, "")] if isinstance(line, str) else line for line in lines)
    return Content("\n").join(
        Content.assemble(*((text.translate(_CONTROLS), style) for text, style in line))
        for line in spanned
    )
