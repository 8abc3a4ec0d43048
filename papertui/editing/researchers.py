"""Steering a researcher's profile, and joining and removing researchers."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from crawlers.records import Item
from crawlers.text import words
from papertui.errors import UserError
from papertui.library.library import Library
from papertui.library.researchers import Researcher, Steering, item_key
from papertui.recommending.portfolios import Work

from .change import Change, reverted

T = TypeVar("T")


def edit_researcher(
    library: Library, id_: int, change: Callable[[Researcher], Researcher], message: str
) -> Change:
    researchers = library.researchers
    with library.database.transaction():
        before = researchers.one(id_)
        after = researchers.edit(id_, change)
    return Change(message, lambda: researchers.edit(id_, lambda now: reverted(now, before, after)))


def steer(
    library: Library, id_: int, change: Callable[[Steering], Steering], message: str
) -> Change:
    return edit_researcher(library, id_, lambda r: replace(r, off=change(r.off)), message)


def switched(off: tuple[T, ...], which: Iterable[T], on: bool) -> tuple[T, ...]:
    """A list of what is off, after switching some things on or off."""
    named = tuple(which)
    return tuple(each for each in off if each not in named) + (() if on else named)


def with_work(library: Library, off: Steering, work: Work, on: bool) -> Steering:
    if isinstance(work.origin, Item):
        return replace(off, items=switched(off.items, [item_key(work.origin)], on))
    records = library.papers.records(work.origin.number) if on else [work.origin.number]
    return replace(off, records=switched(off.records, records, on))


def with_term(off: Steering, term: str, on: bool) -> Steering:
    return replace(off, terms=switched(off.terms, [" ".join(words(term))], on))


def with_kind(off: Steering, kind: str, on: bool) -> Steering:
    return replace(off, kinds=switched(off.kinds, [kind], on))


def remove_researcher(library: Library, researcher: Researcher) -> Change:
    """Their publications stay in the library, as papers like any other."""
    with library.database.transaction():
        restore = _restorer(library, researcher.id)
        library.researchers.remove(researcher.id)
    return Change(f"Removed {researcher.name}", restore)


def join_researchers(library: Library, keeper: Researcher, other: Researcher) -> Change:
    if keeper.id == other.id:
        raise UserError(f"{keeper.name} is named twice. Name two researchers to join.")
    with library.database.transaction():
        restorers = [_restorer(library, researcher.id) for researcher in (keeper, other)]
        members = {c.id: c.researchers for c in library.contexts.all() if other.id in c.researchers}
        library.researchers.join(keeper.id, other.id)

    def undo() -> None:
        with library.database.transaction():
            for restore in restorers:
                restore()
            for id_ in members.keys() & {context.id for context in library.contexts.all()}:
                library.contexts.edit(id_, lambda c: replace(c, researchers=members[c.id]))

    return Change(f"Joined {other.name} to {keeper.name}", undo)


def _restorer(library: Library, id_: int) -> Callable[[], None]:
    researchers = library.researchers
    stored, records = researchers.one(id_), researchers.authored(id_)

    def restore() -> None:
        with library.database.transaction():
            researchers.remove(id_)
            researchers.save(stored)
            researchers.add_authored(id_, records)

    return restore
