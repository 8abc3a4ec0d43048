"""Reading papers. Any record's number finds the paper that the record is part of now."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from crawlers.identifiers import find_arxiv, find_doi
from crawlers.records import Record
from papertui.errors import UserError

from .combining import combine
from .database import LISTED, Database, to_json
from .identity import digest, id_key, title_key


class Numbered(NamedTuple):
    """What `NUMBERED` selects from the records."""

    paper: int
    number: int
    record: Record


NUMBERED = "'[' || paper || ',' || id || ',' || data || ']'"
_AT_ONCE = 500

KEPT = "paper NOT IN (SELECT paper FROM removed CROSS JOIN records ON id = record)"


class Paper(NamedTuple):
    number: int
    """Internal, and higher for papers that were first seen later."""
    record: Record
    """The best of its records. Its `id` is the one that users see."""


class Papers:
    def __init__(self, database: Database) -> None:
        self._db = database

    def numbers(self, records: Iterable[int]) -> dict[int, int]:
        """The paper that each record belongs to, unless it was removed."""
        sql = f"SELECT id, paper FROM records WHERE id IN {LISTED} AND {KEPT}"
        return dict(self._db.rows(sql, to_json(list(records))))

    def get(self, records: Iterable[int]) -> list[Paper]:
        """These records' papers, each once, in the order asked."""
        asked = list(records)
        with self._db.transaction("DEFERRED"):
            owners = self.numbers(asked)
            found = {paper.number: paper for paper in self.load(set(owners.values()))}
        return [found[n] for n in dict.fromkeys(owners[r] for r in asked if r in owners)]

    def load(self, numbers: Iterable[int]) -> list[Paper]:
        """Those of these papers that still exist under their number, in its order."""
        # One JSON text for many rows: fetching row by row fights other threads for the interpreter.
        sql = (
            f"SELECT CAST('[' || coalesce(group_concat({NUMBERED}), '') || ']' AS BLOB) "
            f"FROM records WHERE paper IN {LISTED} AND {KEPT}"
        )
        wanted, rows = sorted(set(numbers)), []
        with self._db.transaction("DEFERRED"):
            for start in range(0, len(wanted), _AT_ONCE):
                listed = to_json(wanted[start : start + _AT_ONCE])
                rows += self._db.decoded(list[Numbered], sql, listed)[0]
        return [
            Paper(number, combine([record for _, _, record in parts]))
            for number, parts in groupby(sorted(rows), itemgetter(0))
        ]

    def records(self, number: int) -> dict[int, Record]:
        """What each source said about a paper."""
        sql = f"SELECT {NUMBERED} FROM records WHERE paper = ? ORDER BY id"
        return {n: record for _, n, record in self._db.decoded(Numbered, sql, number)}

    def sources(self, records: Iterable[int]) -> dict[int, tuple[str, ...]]:
        """By paper, where these records came from."""
        rows = self._db.rows(
            "SELECT DISTINCT paper, json_extract(data, '$.source') "
            f"FROM records WHERE id IN {LISTED} ORDER BY 1, 2",
            to_json(list(records)),
        )
        return {paper: tuple(s for _, s in found) for paper, found in groupby(rows, itemgetter(0))}

    def find(self, name: str) -> Paper:
        """The paper with this id, DOI, arXiv id, link or whole title."""
        name = name.strip()
        keys = id_key(name), f"arxiv:{find_arxiv(name)}", f"doi:{find_doi(name)}"
        for key in (*keys, title_key(name)):
            found = self.get(self._db.column("SELECT record FROM keys WHERE key = ?", digest(key)))
            if len(found) > 1:
                ids = ", ".join(str(paper.record.id) for paper in found[:8])
                raise UserError(f"{len(found)} papers match {name!r}. Name one by its id: {ids}.")
            if found:
                return found[0]
        raise UserError(f"No paper has the id, DOI or title {name!r}. `papertui search` shows ids.")

    def newest(self) -> int:
        """No paper has a higher number yet."""
        return int(self._db.column("SELECT coalesce(max(id), 0) FROM records")[0])
