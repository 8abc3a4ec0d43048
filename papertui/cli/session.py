"""Opening the user's library for one command."""

from typing import TYPE_CHECKING, Any

from .context_options import applied
from .terminal import working

if TYPE_CHECKING:
    from papertui.library.contexts import Context
    from papertui.library.library import Library
    from papertui.library.papers import Paper
    from papertui.recommending.ranking import Ranking
    from papertui.workspace import Workspace


def open_workspace() -> "Workspace":
    from papertui.library.library import default_folder
    from papertui.workspace import Workspace

    return Workspace(default_folder())


def open_library() -> "Library":
    return open_workspace().library


def indexed_workspace() -> "Workspace":
    """An index that has to be rebuilt first does so behind a progress bar."""
    workspace = open_workspace()
    with working() as task:
        workspace.index(task)
    return workspace


def open_ranking(title: str | None, given: dict[str, Any]) -> "Ranking":
    from papertui.library.contexts import Context
    from papertui.recommending.ranking import rank

    workspace = indexed_workspace()
    library = workspace.library
    saved = Context() if title is None else library.contexts.find(title)
    return rank(workspace, applied(library, saved, given))


def chosen_contexts(library: "Library", title: str | None) -> "list[Context]":
    return library.contexts.all() if title is None else [library.contexts.find(title)]


def named_papers(library: "Library", names: tuple[str, ...]) -> "list[Paper]":
    """Each once. One name that finds nothing stops the command before it changes anything."""
    return list({paper.number: paper for paper in map(library.papers.find, names)}.values())
