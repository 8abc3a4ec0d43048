"""Results go to standard output. Messages, questions and progress go to standard error."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING

import click

from papertui.errors import UserError
from papertui.task import Task

if TYPE_CHECKING:
    from rich.progress import Progress

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def show(text: str) -> None:
    """When this returns, all of the text has been written."""
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError:
        # Python would try again as it exits, and print a traceback of its own.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def say(*lines: str | None) -> None:
    for line in filter(None, lines):
        click.echo(_CONTROL.sub(" ", line), err=True)


def complain(problem: str) -> None:
    say(f"papertui: {problem}")


def can_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def agrees(question: str) -> bool:
    """No, where there is nobody to ask."""
    return can_ask() and click.confirm(_CONTROL.sub(" ", question), err=True)


def confirm_loss(loss: str) -> None:
    if not agrees(f"{loss} Go on?"):
        raise UserError(f"{loss} Nothing was changed; --yes goes on regardless.")


@contextmanager
def working() -> Iterator[Task]:
    """A task that draws a bar on a terminal, from its first report on."""
    with ExitStack() as stack:
        bar = cache(lambda: stack.enter_context(_bar()))

        def draw(doing: str, done: float | None) -> None:
            line = bar().tasks[0]
            line.total = None if done is None else 1
            bar().update(line.id, description=doing, completed=done or 0)

        yield Task(draw) if sys.stderr.isatty() else Task()


def _bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    doing = TextColumn("{task.description}", markup=False)
    bar = Progress(
        BarColumn(20), TaskProgressColumn(), doing, console=Console(stderr=True), transient=True
    )
    bar.add_task("")
    return bar
