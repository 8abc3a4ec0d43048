"""A CV as XML, from its owner's export or from an institution's extractor."""

from collections.abc import Iterator

from ..errors import SourceError
from ..identifiers import find_lattes, find_orcid
from ..records import Finding, Person
from ..safe_xml import Element
from . import cv_items, cv_papers
from .elements import value
from .fields import SOURCE, day_in, findings, year_in


def read(root: Element) -> Iterator[Finding]:
    """The CV's owner, then a `Skipped` for each publication left out."""
    cv = next(root.iter("CURRICULO-VITAE"), root)
    general = cv.find("DADOS-GERAIS")
    name = value(general, "NOME-COMPLETO")
    if not name:
        raise SourceError(
            "This Lattes XML names nobody (it has no NOME-COMPLETO in DADOS-GERAIS). "
            "Export the CV again, or save its public page as HTML."
        )
    workplace = cv.find("DADOS-GERAIS/ENDERECO/ENDERECO-PROFISSIONAL")
    owner = Person(
        SOURCE,
        name,
        lattes=find_lattes(value(cv, "NUMERO-IDENTIFICADOR")),
        orcid=find_orcid(value(general, "ORCID-ID")),
        affiliation=value(workplace, "NOME-INSTITUICAO-EMPRESA") or None,
        aliases=tuple(value(general, "NOME-EM-CITACOES-BIBLIOGRAFICAS").split(";")),
        updated=day_in(value(cv, "DATA-ATUALIZACAO")),
    )
    items = cv_items.read(cv, year_in(owner.updated or ""))
    yield from findings(owner, items, cv_papers.read(cv, owner))
