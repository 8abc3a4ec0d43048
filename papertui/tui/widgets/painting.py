"""Lines as Textual's strips, for the widgets that paint themselves line by line."""

from functools import lru_cache

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from .text import Line, printable


def painted(widget: Widget, line: Line, width: int, under: str = "") -> Strip:
    styles = _styles(widget.app.theme, widget.rich_style, under)
    for name in {name for _, name in line} - styles.keys() | ({""} - styles.keys()):
        parsed = Style.parse(f"{name} {under}", widget.app.theme_variables)
        styles[name] = widget.rich_style + parsed.rich_style
    strip = Strip([Segment(printable(text), styles[name]) for text, name in line])
    return strip.adjust_cell_length(width, styles[""])


@lru_cache(64)
def _styles(theme: str, base: RichStyle, under: str) -> dict[str, RichStyle]:
    return {}
