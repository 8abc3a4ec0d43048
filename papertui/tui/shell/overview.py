"""What the screens show of the library, read in one go, and where the app was left."""

from typing import NamedTuple

from msgspec import Struct

from papertui.library.contexts import Context
from papertui.library.library import Library
from papertui.library.papers import Paper
from papertui.library.reading import Saved
from papertui.library.researchers import Researcher
from papertui.model.network import PREDICTION
from papertui.model.taste import Rating

UNSAVED = Context(title="My reading")
"""Stands in while the library has no context. The first edit saves it."""


class Place(Struct, frozen=True):
    context: int = 0
    paper: int | None = None
    column: str = PREDICTION
    reverse: bool = False
    panel: int = 5
    theme: str = "dark"

    @staticmethod
    def read(library: Library) -> "Place":
        return library.database.state("place", Place, Place())

    def write(self, library: Library) -> None:
        library.database.set_state("place", self)


class Overview(NamedTuple):
    contexts: list[Context]
    context: Context
    researchers: list[Researcher]
    seeds: list[Paper]
    ratings: dict[int, Rating]
    reading: dict[int, Saved]


def read_overview(library: Library, wanted: int) -> Overview:
    """With the wanted context or, if that is gone, the one before it."""
    with library.database.transaction("DEFERRED"):
        contexts = library.contexts.all()
        earlier = [context for context in contexts if context.id <= wanted]
        context = (earlier[-1:] or contexts or [UNSAVED])[0]
        return Overview(
            contexts,
            context,
            library.researchers.get(context.researchers),
            library.papers.get(context.seeds),
            library.ratings.of_papers(context.id),
            library.reading.all(),
        )
