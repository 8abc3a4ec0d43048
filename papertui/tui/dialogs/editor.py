"""Asking for a longer text. Every way out keeps what was written."""

from textual import events
from textual.app import ComposeResult
from textual.widgets import TextArea

from papertui.errors import UserError
from papertui.library.contexts import checked_text
from papertui.tui.shell.commands import Command

from .dialog import Dialog, Lines


class Editor(Dialog[str]):
    def __init__(self, title: str, about: Lines, text: str) -> None:
        super().__init__(title, about)
        self.area = _Area(text, compact=True, highlight_cursor_line=False)

    def body(self) -> ComposeResult:
        yield self.area

    def on_mount(self) -> None:
        self.area.move_cursor(self.area.document.end)

    def keys(self) -> list[Command]:
        return [
            Command("escape ctrl+s", "Done", lambda _: self.reply(None), "save and close"),
            Command("ctrl+l", "Clear", lambda _: self.area.clear(), "clear"),
        ]

    def reply(self, answer: str | None) -> None:
        try:
            super().reply(checked_text(self.area.text))
        except UserError as error:
            self.complain(str(error))


class _Area(TextArea):
    async def _on_paste(self, event: events.Paste) -> None:
        """Text from a PDF can hold control characters, which must not reach the terminal."""
        lines = event.text.splitlines()
        event.text = "\n".join(
            "".join(filter(str.isprintable, line.expandtabs(1))) for line in lines
        )
