"""Making and changing contexts."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from crawlers.text import words
from papertui.errors import UserError
from papertui.index.query import parse
from papertui.library.contexts import Context, checked_text
from papertui.library.library import Library
from papertui.model.network import BRANCHES
from papertui.wording import quoted

from .change import Change, reverted

CLASSIC_AGE = 8


class Preset(NamedTuple):
    name: str
    about: str
    weights: Mapping[str, float]
    filter: str = ""


def _weights(content: float, novelty: float, popularity: float) -> dict[str, float]:
    return dict(zip(BRANCHES, (content, content, novelty, popularity, content), strict=True))


PRESETS = (
    Preset("Balanced", "the model's own starting weights", {}),
    Preset("Most relevant", "closeness alone", _weights(1, 0, 0)),
    Preset("What's new", "recent work first", _weights(0.7, 1, 0.1)),
    Preset("Much cited", "well known for its age", _weights(0.7, 0.1, 1)),
    Preset(
        "Classics",
        f"much cited, and at least {CLASSIC_AGE} years old",
        _weights(0.6, 0, 1),
        f"year:..{date.today().year - CLASSIC_AGE}",
    ),
)


def find_preset(name: str) -> Preset:
    """By its name, or by one word of it: "whats-new" and "new" are "What's new"."""
    wanted = "".join(words(name))
    for preset in PRESETS:
        if wanted in ("".join(words(preset.name)), words(preset.name)[-1]):
            return preset
    names = ", ".join(preset.name for preset in PRESETS)
    raise UserError(f"No preset is called {name!r}. There are: {names}.")


def with_preset(context: Context, preset: Preset) -> Context:
    """It keeps the user's filter, less what another preset put there."""
    presets = {each.filter for each in PRESETS}
    kept = [clause.typed for clause in parse(context.filter) if clause.typed not in presets]
    query = " ".join([*kept, preset.filter]).strip()
    return replace(context, weights=dict(preset.weights), filter=query)


def described(
    library: Library,
    context: Context,
    *,
    researchers: Iterable[str] = (),
    papers: Iterable[str] = (),
    text: str | None = None,
    query: str | None = None,
    model: str | None = None,
    preset: Preset | None = None,
    weights: Mapping[str, float] | None = None,
) -> Context:
    """The context with these researchers and papers added, and whatever else is given replaced."""
    people = (library.researchers.find(name).id for name in researchers)
    seeds = (library.papers.find(name).number for name in papers)
    parse(query or "")
    context = replace(
        context,
        researchers=tuple(dict.fromkeys((*context.researchers, *people))),
        seeds=(*context.seeds, *seeds),
        text=context.text if text is None else checked_text(text),
        filter=context.filter if query is None else query,
        model=model or context.model,
    )
    if preset:
        context = with_preset(context, preset)
    return replace(context, weights={**context.weights, **(weights or {})})


def with_members(
    context: Context, researchers: Iterable[int] = (), seeds: Iterable[int] = ()
) -> Context:
    return replace(
        context, researchers=(*context.researchers, *researchers), seeds=(*context.seeds, *seeds)
    )


def without_members(
    library: Library, context: Context, researchers: Iterable[int] = (), papers: Iterable[int] = ()
) -> Context:
    people, unwanted, owners = set(researchers), set(papers), library.papers.numbers(context.seeds)
    return replace(
        context,
        researchers=tuple(id_ for id_ in context.researchers if id_ not in people),
        seeds=tuple(seed for seed in context.seeds if owners.get(seed) not in unwanted),
    )


def create_context(library: Library, context: Context) -> Change:
    made = library.contexts.add(replace(context, id=0, digested=library.papers.newest()))
    return Change(
        f"Created {quoted(made.title)}", lambda: library.contexts.delete(made.id), made.id
    )


def edit_context(
    library: Library, id_: int, change: Callable[[Context], Context], message: str
) -> Change:
    with library.database.transaction():
        before = library.contexts.get(id_)
        after = library.contexts.edit(id_, change)
        parse(after.filter)
    return Change(
        message, lambda: library.contexts.edit(id_, lambda now: reverted(now, before, after))
    )


def duplicate_context(library: Library, id_: int, title: str | None = None) -> Change:
    with library.database.transaction():
        source = library.contexts.get(id_)
        title = title or library.contexts.free_title(f"{source.title} copy")
        change = create_context(library, replace(source, title=title))
        _ratings_copier(library, id_)(change.context or 0)
    return change


def delete_context(library: Library, id_: int) -> Change:
    with library.database.transaction():
        context, copy_ratings = library.contexts.get(id_), _ratings_copier(library, id_)
        library.contexts.delete(id_)

    def undo() -> None:
        with library.database.transaction():
            library.contexts.add(replace(context, title=library.contexts.free_title(context.title)))
            copy_ratings(id_)

    return Change(f"Deleted {quoted(context.title)}", undo)


def _ratings_copier(library: Library, source: int) -> Callable[[int], None]:
    """Reads a context's ratings now, to give them to a context later."""
    papers, values = library.ratings.of_records(source), library.ratings.of_values(source)

    def copy(target: int) -> None:
        for record, rating in papers.items():
            library.ratings.rate(target, record, rating)
        for value, rated in values.items():
            library.ratings.rate_value(target, value, rated)

    return copy
