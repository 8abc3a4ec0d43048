"""How long work talks to whoever started it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event

from papertui.errors import UserError


class StoppedError(UserError):
    pass


@dataclass(frozen=True)
class Task:
    on_progress: Callable[[str, float | None], None] = lambda doing, done: None
    on_arrival: Callable[[], None] = lambda: None
    """Called when there is something new in the library to show."""
    cancel: Event = field(default_factory=Event)

    def report(self, doing: str, done: float | None = None) -> None:
        """Say what is going on, and stop here if asked to. `done` runs from 0 to 1."""
        self.check()
        self.on_progress(doing, done)

    def check(self) -> None:
        if self.cancel.is_set():
            raise StoppedError("Stopped. What had arrived is kept.")


QUIET = Task()
