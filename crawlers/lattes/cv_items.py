"""The texts of an XML CV that are not publications."""

from collections.abc import Iterator

from ..records import Item
from ..safe_xml import Element
from .elements import english, keywords, part, value
from .fields import area, is_title, resume, sentences, year_in

_DEGREES = {
    "CURSO-TECNICO-PROFISSIONALIZANTE": "Curso técnico/profissionalizante",
    "GRADUACAO": "Graduação",
    "APERFEICOAMENTO": "Aperfeiçoamento",
    "ESPECIALIZACAO": "Especialização",
    "RESIDENCIA-MEDICA": "Residência médica",
    "MESTRADO": "Mestrado",
    "MESTRADO-PROFISSIONALIZANTE": "Mestrado profissional",
    "DOUTORADO": "Doutorado",
    "POS-DOUTORADO": "Pós-Doutorado",
    "LIVRE-DOCENCIA": "Livre-docência",
}
_THESIS = (
    "TITULO-DA-DISSERTACAO-TESE",
    "TITULO-DO-TRABALHO-DE-CONCLUSAO-DE-CURSO",
    "TITULO-DA-MONOGRAFIA",
    "TITULO-DA-RESIDENCIA-MEDICA",
    "TITULO-DO-TRABALHO",
)
_SUPERVISED = ("TITULO", "TITULO-DO-TRABALHO")
# The level above these ("Exact and Earth Sciences") is too broad to rank on.
_LEVELS = (
    "NOME-DA-AREA-DO-CONHECIMENTO",
    "NOME-DA-SUB-AREA-DO-CONHECIMENTO",
    "NOME-DA-ESPECIALIDADE",
)
_ONGOING = "EM_ANDAMENTO"


def read(cv: Element, now: int | None) -> Iterator[Item]:
    """What is still going on is dated `now`, the year of the CV."""
    summary = cv.find("DADOS-GERAIS/RESUMO-CV")
    yield from resume(
        value(summary, "TEXTO-RESUMO-CV-RH"), now, value(summary, "TEXTO-RESUMO-CV-RH-EN")
    )
    for degree in cv.iterfind("DADOS-GERAIS/FORMACAO-ACADEMICA-TITULACAO/*"):
        if degree.tag in _DEGREES:
            yield _education(degree, now)
    for field in cv.iter("AREA-DE-ATUACAO"):
        yield from area((value(field, level) for level in _LEVELS), now)
    for activity in cv.iter("PESQUISA-E-DESENVOLVIMENTO"):
        year = year_in(value(activity, "ANO-FIM")) or now
        for line in activity.iterfind("LINHA-DE-PESQUISA"):
            names = ("TITULO-DA-LINHA-DE-PESQUISA", "OBJETIVOS-LINHA-DE-PESQUISA")
            yield _described("research line", line, *names, year)
    for project in cv.iter("PROJETO-DE-PESQUISA"):
        ongoing = value(project, "SITUACAO") == _ONGOING
        ended = year_in(value(project, "ANO-FIM", "ANO-INICIO"))
        names = ("NOME-DO-PROJETO", "DESCRICAO-DO-PROJETO")
        yield _described("project", project, *names, (ongoing and now) or ended)
    for work in cv.iterfind(".//ORIENTACOES-CONCLUIDAS/*"):
        yield _supervision(work, None)
    for work in cv.iterfind(".//ORIENTACOES-EM-ANDAMENTO/*"):
        yield _supervision(work, now)


def _education(degree: Element, now: int | None) -> Item:
    thesis, course = value(degree, *_THESIS), value(degree, "NOME-CURSO")
    thesis = thesis if is_title(thesis) else ""
    ongoing = value(degree, "STATUS-DO-CURSO") == _ONGOING
    ended = year_in(value(degree, "ANO-DE-OBTENCAO-DO-TITULO", "ANO-DE-CONCLUSAO", "ANO-DE-INICIO"))
    english_thesis = english(degree, *_THESIS)
    # The course's English name alone would pass for a translation of the thesis.
    english_course = english(degree, "NOME-CURSO") if english_thesis or not thesis else ""
    return Item(
        "education",
        thesis or " em ".join(filter(None, (_DEGREES[degree.tag], course))),
        sentences(course if thesis else "", *_areas(degree)),
        (ongoing and now) or ended,
        sentences(english_thesis, english_course),
        keywords(degree),
    )


def _described(kind: str, element: Element, title: str, text: str, year: int | None) -> Item:
    return Item(
        kind,
        value(element, title) or english(element, title),
        sentences(value(element, text), *_areas(element)),
        year,
        sentences(english(element, title), english(element, text)),
        keywords(element),
    )


def _supervision(work: Element, year: int | None) -> Item:
    basics = part(work, "DADOS-BASICOS")
    return Item(
        "supervision",
        value(basics, *_SUPERVISED),
        sentences(*_areas(work)),
        year or year_in(value(basics, "ANO")),
        english(basics, *_SUPERVISED),
        keywords(work),
    )


def _areas(element: Element) -> list[str]:
    fields = element.iterfind("AREAS-DO-CONHECIMENTO/*")
    return [value(field, level) for field in fields for level in _LEVELS]
