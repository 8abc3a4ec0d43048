"""Turning embeddings on and off, and keeping them up with the library."""

from typing import NamedTuple

from papertui.library.library import Library
from papertui.task import Task
from papertui.workspace import Workspace

FOLDER = "embeddings"
_STATE = "embeddings"


class Choice(NamedTuple):
    model: str = ""
    """A name on Hugging Face, or a folder."""
    folder: str = ""
    """Named after the model's content, so that two models' vectors never meet."""
    on: bool = False


def chosen(library: Library) -> Choice:
    return library.database.state(_STATE, Choice, Choice())


def model_in_use(library: Library) -> str | None:
    choice = chosen(library)
    return choice.model if choice.on else None


def turn_on(workspace: Workspace, task: Task, model: str | None = None) -> None:
    """Without a model: the one that was last used here, or else the default."""
    from .filling import fill
    from .models import DEFAULT, full_name, install
    from .store import Store

    library = workspace.library
    home, choice = library.folder / FOLDER, chosen(library)
    if model or not (choice.folder and Store(home / choice.folder).has_model):
        name = full_name(model or choice.model or DEFAULT)
        task.report(f"Getting {name}")
        choice = Choice(name, install(name, home))
    library.database.set_state(_STATE, choice._replace(on=True))
    fill(Store(home / choice.folder), library, task)


def turn_off(workspace: Workspace) -> None:
    """The vectors stay, so that turning them on again costs only the papers added meanwhile."""
    library = workspace.library
    library.database.set_state(_STATE, chosen(library)._replace(on=False))


def catch_up(workspace: Workspace, task: Task) -> None:
    if model_in_use(workspace.library):
        turn_on(workspace, task)
