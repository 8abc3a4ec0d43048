"""The texts of a CV page that are not publications.

Labels are matched loosely around their accents, which a careless save destroys.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from ..records import Item
from ..safe_xml import Element
from . import citations
from .fields import area, is_title, keyword_list, resume, sentences, year_in
from .markup import Row, entries, of_class, rows, text_of

ONGOING = "Atual"

_BYLINE = re.compile(r"\(Texto (?:informado pelo autor|gerado automaticamente[^()]{0,80})\)\.?$")
_THESIS = re.compile(r"T\S{1,2}tulo: ?")
_OBTAINED = re.compile(r",? ?Ano de [Oo]bten\S{1,4}o:")
_KEYWORDS = re.compile(r"Palavras-chave: ?")
_DESCRIPTION = re.compile(r"(?:Descri\S{1,4}o|Objetivo): ?")
_AFTER_DESCRIPTION = re.compile(
    r"(?:Situa\S{1,4}o|Alunos envolvidos|Integrantes|Financiador\(es\)|Palavras-chave"
    r"|Grande \S{1,2}rea|Setores de atividade):"
)
_BROADEST = re.compile(r"Grande \S{1,2}rea: ?")
_LEVEL = re.compile(r"/ ?(?:\S{1,5}rea|Especialidade): ?")


def read(root: Element, sections: dict[str, Element], now: int | None) -> Iterator[Item]:
    """What is still going on is dated `now`, the year of the CV."""
    summary = text_of(next(of_class(root, "p", "resumo"), None))
    yield from resume(_BYLINE.sub("", summary).strip(), now)
    for name, section in sections.items():
        if name.startswith("FormacaoAcademica"):
            degrees = (row for row in rows(section) if not row.lines[0].startswith("Ensino "))
            yield from (_education(row, now) for row in degrees)
        elif name == "AreasAtuacao":
            for row in rows(section):
                yield from area(_levels(row), now)
        elif name == "LinhaPesquisa":
            yield from (_described("research line", row, None) for row in rows(section))
        elif "Projetos" in name:
            yield from (_described("project", row, _year(row, now)) for row in rows(section))
        elif name == "Orientacoes":
            for entry in entries(section):
                work = citations.supervision(text_of(entry.element))
                ongoing = "andamento" in entry.group
                yield Item("supervision", work.title, year=(ongoing and now) or work.year)


def _education(row: Row, now: int | None) -> Item:
    degree = row.lines[0].rstrip(". ")
    thesis = _OBTAINED.split(_after(_THESIS, row))[0].rstrip(",. ")
    titled = is_title(thesis)
    course = degree.replace(" em andamento", "").partition(" em ")[2].partition(". (")[0]
    return Item(
        "education",
        thesis if titled else degree,
        sentences(course if titled else "", *_levels(row)),
        now if "em andamento" in degree else _year(row, now),
        keywords=_keywords(row),
    )


def _described(kind: str, row: Row, year: int | None) -> Item:
    title, *rest = row.lines
    lines = takewhile(lambda line: not _AFTER_DESCRIPTION.match(line), rest)
    _, *description = _DESCRIPTION.split(" ".join(lines), maxsplit=1)
    return Item(kind, title, sentences(*description, *_levels(row)), year, keywords=_keywords(row))


def _year(row: Row, now: int | None) -> int | None:
    """The end of a period such as '2019 - 2021' or '2024 - Atual'."""
    return (row.label.endswith(ONGOING) and now) or year_in(*reversed(row.label.split()))


def _levels(row: Row) -> list[str]:
    """Fields of knowledge, less the broadest level, which is too broad to rank on."""
    paths = (line for line in row.lines if _BROADEST.match(line))
    return [level.strip(" ./") for path in paths for level in _LEVEL.split(path)[1:]]


def _keywords(row: Row) -> tuple[str, ...]:
    return keyword_list(_after(_KEYWORDS, row))


def _after(label: re.Pattern[str], row: Row) -> str:
    return next((line[found.end() :] for line in row.lines if (found := label.match(line))), "")
