"""The texts that stand for a context, in the library's English, each with its weight."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from crawlers.records import Item, Record
from crawlers.text import words
from papertui.index.attributes import dull_words
from papertui.index.index import Index
from papertui.index.postings import Document, document
from papertui.index.vectors import without
from papertui.index.vocabulary import Vocabulary
from papertui.library.library import Library
from papertui.library.papers import Paper
from papertui.library.researchers import Researcher
from papertui.model.interests import recency_weights
from papertui.portuguese.bridge import to_english
from papertui.wording import quoted

from .portfolios import PUBLICATION, Work, portfolio

MINOR_KIND = 0.5
"""The weight of a portfolio item that is neither a publication, a project nor the résumé."""
SHORT_TEXT = 25
"""Words. So few may well miss the forms that papers use, so their other forms are added."""


class Evidence(NamedTuple):
    label: str
    """How a reason names it: "your seed “A title”"."""
    document: Document
    weight: float
    owner: int = 0
    """The researcher whose portfolio it is from."""


class Reader:
    """Turns the parts of a context into evidence, for one index."""

    def __init__(self, index: Index) -> None:
        self._vocabulary = Vocabulary(index)
        self._english = lru_cache(20_000)(lambda text: to_english(text, self._vocabulary))

    def paper(self, role: str, paper: Paper, weight: float = 1.0) -> Evidence:
        return Evidence(f"{role} {quoted(paper.record.title)}", self._paper(paper.record), weight)

    def text(self, text: str, other_forms: bool) -> Evidence:
        english = self._english(text)
        found = words(english)
        forms: Iterable[str] = ()
        if other_forms and len(found) <= SHORT_TEXT:
            telling = (word for word in found if word not in dull_words())
            forms = {f for word in telling for f in self._vocabulary.forms(word)} - set(found)
        repeated = (english,) * (4 if forms else 1)  # so that the user's own forms weigh more
        return Evidence("your text", (*repeated, *sorted(forms)), 1.0)

    def researchers(self, library: Library, researchers: Sequence[Researcher]) -> list[Evidence]:
        """Each researcher weighs the same, however long their career."""
        found = []
        for researcher in researchers:
            works = [work for work in portfolio(library, researcher) if work.counts]
            weights = recency_weights([work.year for work in works])
            weights *= [
                1 if w.kind in (PUBLICATION, "project", "resume") else MINOR_KIND for w in works
            ]
            for work, weight in zip(works, (weights / weights.sum()).tolist(), strict=True):
                text = (
                    self._item(work.origin)
                    if isinstance(work.origin, Item)
                    else self._paper(work.origin.record)
                )
                if researcher.off.terms:
                    text = without(text, researcher.off.terms)
                found.append(Evidence(_label(researcher, work), tuple(text), weight, researcher.id))
        return found

    def _paper(self, paper: Record) -> Document:
        texts = (paper.english_title or paper.title, paper.abstract or "", *paper.keywords)
        return document(*map(self._english, texts))

    def _item(self, item: Item) -> Document:
        title = "" if item.kind == "resume" else item.title
        # Owners often paste the Portuguese into the English field, so that is bridged too.
        whole = len(item.english) > len(item.text) / 2
        texts = ("", item.english) if whole else (item.english or title, item.text)
        return document(*map(self._english, (*texts, *item.keywords)))


def _label(researcher: Researcher, work: Work) -> str:
    whose = "your" if researcher.me else f"{researcher.name}’s"
    if work.kind == "resume":
        return f"{whose} résumé"
    kind = {PUBLICATION: "paper", "education": "studies"}.get(work.kind, work.kind)
    return f"{whose} {kind} {quoted(work.title)}"
