"""Embedding the papers that are new, or whose text has changed."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from filelock import FileLock, Timeout

from papertui.library.identity import digest
from papertui.library.library import Library
from papertui.task import Task

from .store import Progress, Store, passage

BATCH = 64
"""Papers between two saves: about half a second's work."""
_READ = 5_000


def fill(store: Store, library: Library, task: Task) -> None:
    lock = FileLock(store.folder / "lock")
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.2)
        except Timeout:
            task.report("Waiting for another papertui to finish embedding")
    try:
        _fill(store, library, task)
    finally:
        lock.release()


def _fill(store: Store, library: Library, task: Task) -> None:
    # Read first: a paper that changes while we work is logged after it, and is looked at again.
    latest = library.revisions.latest()
    progress = store.progress(library) or Progress(store.encoder.width)
    changed = library.revisions.changed_since(progress.done)
    missing = list(_missing(store, library, progress.width, changed, task))
    store.forget(missing)
    store.note(Progress(progress.width, latest, progress.done))

    newest_first = reversed(missing)
    for start in range(0, len(missing), BATCH):
        task.report(f"Embedding {len(missing):,} papers", start / len(missing))
        papers = library.papers.load(islice(newest_first, BATCH))
        texts = [passage(paper.record) for paper in papers]
        numbers = [paper.number for paper in papers]
        store.write(numbers, list(map(digest, texts)), store.encoder.encode(texts))
    store.note(Progress(progress.width, latest, latest[0]))


def _missing(
    store: Store, library: Library, width: int, papers: list[int], task: Task
) -> Iterator[int]:
    digests = np.pad(store.read(width)[0], (0, 1))
    for start in range(0, len(papers), _READ):
        task.report("Looking for papers to embed", start / len(papers))
        for number, record in library.papers.load(papers[start : start + _READ]):
            if digests[min(number, len(digests) - 1)] != digest(passage(record)):
                yield number
