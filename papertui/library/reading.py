"""The reading list."""

from typing import NamedTuple

from .contexts import checked_text
from .database import Database
from .papers import KEPT, Papers


class Saved(NamedTuple):
    read: bool = False
    note: str = ""


class ReadingList:
    def __init__(self, database: Database) -> None:
        self._db = database

    def all(self) -> dict[int, Saved]:
        """By paper, oldest first. Papers that were merged show both their notes."""
        rows = self._db.rows(
            "SELECT paper, read, note FROM reading CROSS JOIN records ON records.id = record "
            f"WHERE {KEPT} ORDER BY reading.id"
        )
        entries: dict[int, Saved] = {}
        for paper, read, note in rows:
            other = entries.get(paper, Saved())
            entries[paper] = Saved(other.read or bool(read), f"{other.note}\n{note}".strip())
        return entries

    def put(self, paper: int, saved: Saved | None) -> None:
        """None takes the paper off the list."""
        mine = "record IN (SELECT id FROM records WHERE paper = ?)"
        with self._db.transaction():
            paper = Papers(self._db).numbers([paper]).get(paper, paper)
            before = self.all().get(paper)
            if saved and before and saved.note == before.note:
                self._db.rows(f"UPDATE reading SET read = ? WHERE {mine}", saved.read, paper)
                return
            self._db.rows(f"DELETE FROM reading WHERE {mine}", paper)
            if saved:
                sql = "INSERT INTO reading (record, read, note) VALUES (?, ?, ?)"
                self._db.rows(sql, paper, saved.read, checked_text(saved.note))
