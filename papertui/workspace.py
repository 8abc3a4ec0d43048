"""A library with its index: what every use case works on."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeVar

from papertui.library.library import Library
from papertui.task import QUIET, Task

if TYPE_CHECKING:
    from papertui.index.index import Index

T = TypeVar("T")

_REMEMBERED = 6


class Workspace:
    def __init__(self, folder: Path) -> None:
        self.library = Library(folder)
        self._index: Index | None = None
        self._memory: OrderedDict[Hashable, Any] = OrderedDict()
        self._lock = RLock()

    def index(self, task: Task = QUIET, rebuild: bool = False) -> "Index":
        """An index that matches the library as it is now."""
        from papertui.index.updating import current_index

        with self._lock:
            latest = self.library.revisions.latest()
            if rebuild or not self._index or self._index.manifest.revision != latest:
                self._index = current_index(
                    self.library, lambda done: task.report("Indexing", done), rebuild
                )
                self._memory.clear()
            return self._index

    def remembered(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Recent results, so that changing one part of a context does not redo the others."""
        with self._lock:
            self._memory[key] = found = self._memory.pop(key, None) or compute()
            while len(self._memory) > _REMEMBERED:
                self._memory.popitem(last=False)
            return found
