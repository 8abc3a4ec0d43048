"""Researchers: what their sources say, which papers are theirs, and how the user steers them."""

from collections.abc import Callable, Iterable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from crawlers.records import Item, Person
from crawlers.text import fold, words
from papertui.errors import UserError

from .contexts import Contexts
from .database import Database, to_json


class Steering(Struct, frozen=True, omit_defaults=True):
    """What the user has switched off in a profile."""

    since: int | None = None
    kinds: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    """By `item_key`."""
    records: tuple[int, ...] = ()


class Researcher(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    me: bool = False
    sources: tuple[Person, ...] = ()
    """One for each CV or record, without its publications."""
    off: Steering = Steering()

    @property
    def identifiers(self) -> set[str]:
        return {found for person in self.sources for found in identifiers(person)}

    @property
    def names(self) -> set[str]:
        return {self.name}.union(*((person.name, *person.aliases) for person in self.sources))


def identifiers(person: Person) -> set[str]:
    """In the form of a record's `author_ids`."""
    known = {"lattes": person.lattes, "dblp": person.dblp, "orcid": person.orcid}
    return {f"{scheme}:{value}" for scheme, value in known.items() if value}


def item_key(item: Item) -> str:
    return f"{item.kind}:{fold(item.title)}"


class Researchers:
    def __init__(self, database: Database) -> None:
        self._db = database

    def all(self) -> list[Researcher]:
        rows = self._db.column("SELECT data FROM researchers")
        found = [msgspec.json.decode(data, type=Researcher) for data in rows]
        return sorted(found, key=lambda researcher: (fold(researcher.name), researcher.id))

    def get(self, ids: Iterable[int]) -> list[Researcher]:
        sql = "SELECT data FROM researchers WHERE id = ?"
        rows = [data for id_ in ids for data in self._db.column(sql, id_)]
        return [msgspec.json.decode(data, type=Researcher) for data in rows]

    def one(self, id_: int) -> Researcher:
        if not (found := self.get([id_])):
            raise UserError("That researcher has been removed.")
        return found[0]

    def me(self) -> list[Researcher]:
        return self.get(
            self._db.column("SELECT id FROM researchers WHERE json_extract(data, '$.me')")
        )

    def called(self, name: str) -> list[Researcher]:
        """Those with this id, identifier or whole name."""
        everyone, wanted = self.all(), name.strip()
        return (
            [r for r in everyone if wanted == str(r.id)]
            or [r for r in everyone if any(wanted in (i, i.split(":")[1]) for i in r.identifiers)]
            or [r for r in everyone if words(wanted) == words(r.name)]
            or [r for r in everyone if words(wanted) in map(words, r.names)]
        )

    def matching(self, typed: str) -> list[Researcher]:
        """Those with a name in which each typed word starts a word."""
        starts = [f" {word}" for word in words(typed)]
        spelled = ((r, [" " + " ".join(words(name)) for name in r.names]) for r in self.all())
        return [r for r, names in spelled if any(all(s in n for s in starts) for n in names)]

    def find(self, name: str) -> Researcher:
        found = self.called(name) or (self.matching(name) if words(name) else [])
        if not found:
            raise UserError(f"No researcher is called {name!r}. See `papertui researcher list`.")
        if len(found) > 1:
            listed = ", ".join(f"{researcher.name} (id {researcher.id})" for researcher in found)
            raise UserError(f"{name!r} could be {listed}. Name one by id.")
        return found[0]

    def create(self, name: str) -> Researcher:
        with self._db.transaction():
            new = self._db.column("INSERT INTO researchers (data) VALUES ('') RETURNING id")[0]
            return self.save(Researcher(new, name))

    def save(self, researcher: Researcher) -> Researcher:
        sql = "INSERT INTO researchers VALUES (?, ?) ON CONFLICT DO UPDATE SET data = excluded.data"
        self._db.rows(sql, researcher.id, to_json(researcher))
        return researcher

    def edit(self, id_: int, change: Callable[[Researcher], Researcher]) -> Researcher:
        """Change the stored researcher, so that another program's edit is not overwritten."""
        with self._db.transaction():
            return self.save(change(self.one(id_)))

    def remove(self, id_: int) -> None:
        self._db.rows("DELETE FROM researchers WHERE id = ?", id_)

    def authored(self, id_: int) -> list[int]:
        """The records of a researcher's publications."""
        return self._db.column("SELECT record FROM authored WHERE researcher = ?", id_)

    def add_authored(self, id_: int, records: Iterable[int]) -> None:
        self._db.each("INSERT OR IGNORE INTO authored VALUES (?, ?)", ((id_, r) for r in records))

    def absorb(self, person: Person, records: list[int], into: int | None = None) -> Researcher:
        """File a source under its researcher, whom an identifier or the user names."""
        person = replace(person, publications=())
        with self._db.transaction():
            same = [r.id for r in self.all() if self._is_same(r, person, records)]
            ids = list(dict.fromkeys([into, *same] if into else sorted(same)))
            keeper, *others = ids or [self.create(person.name).id]
            for other in others:
                self.join(keeper, other)
            self.add_authored(keeper, records)
            return self.edit(keeper, lambda researcher: _with_source(researcher, person))

    def join(self, keeper: int, other: int) -> Researcher:
        """Make two researchers one, in every context too."""
        with self._db.transaction():
            kept, gone = self.one(keeper), self.one(other)
            for person in gone.sources:
                kept = _with_source(kept, person)
            lists = ("kinds", "terms", "items", "records")
            both = {name: getattr(kept.off, name) + getattr(gone.off, name) for name in lists}
            off = Steering(since=kept.off.since or gone.off.since, **both)
            self.add_authored(keeper, self.authored(other))
            Contexts(self._db).replace_researcher(other, keeper)
            self.remove(other)
            return self.save(replace(kept, me=kept.me or gone.me, off=off))

    def _is_same(self, researcher: Researcher, person: Person, records: list[int]) -> bool:
        if researcher.identifiers & identifiers(person):
            return True
        # Some CVs carry no id. Their name is not enough: they must have some content in common.
        return any(
            old == person
            or set(old.items) & set(person.items) - {i for i in old.items if i.kind == "area"}
            or set(records) & set(self.authored(researcher.id))
            for old in researcher.sources
            if _same_source(old, person) and old.name == person.name
        )


def _same_source(one: Person, other: Person) -> bool:
    mine, theirs = (getattr(person, person.source, None) for person in (one, other))
    return one.source == other.source and (mine == theirs or not (mine and theirs))


def _with_source(researcher: Researcher, person: Person) -> Researcher:
    """A newer copy of a source wins, but removes nothing: it may have been cut off."""
    others = [old for old in researcher.sources if not _same_source(old, person)]
    for old in researcher.sources:
        if old not in others:
            older, newer = sorted([old, person], key=lambda copy: copy.updated or "")
            renewed = set(map(item_key, newer.items))
            kept = tuple(item for item in older.items if item_key(item) not in renewed)
            said = {f: getattr(newer, f) or getattr(older, f) for f in newer.__struct_fields__}
            person = replace(Person(**said), items=newer.items + kept)
    return replace(researcher, sources=tuple(sorted([*others, person], key=to_json)))
