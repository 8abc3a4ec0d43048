"""Identifiers in one spelling, however they were typed or linked."""

import re
from urllib.parse import unquote

ARXIV_DOI_PREFIX = "10.48550/arxiv."

_DOI = re.compile(r"10\.\d{4,9}/\S+")
_ARXIV = re.compile(
    r"(?:^|arxiv[:.]\s*|arxiv\.org/(?:abs|pdf|html)/|^abs/)"
    r"(\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]{2,16}(?:\.[a-z]{2})?/\d{7})(?:v\d+)?(?![\w/-])"
)
_ORCID = re.compile(r"(?<![\d-])\d{4}-\d{4}-\d{4}-\d{3}[\dX](?![\d-])")
_LATTES = re.compile(r"(?:^|lattes\.cnpq\.br/)(\d{16})/?$")
_PREPRINT_DOI = re.compile(
    r"10\.(?:48550/|1101/(?:\d{4}\.\d\d\.\d\d\.)?\d+$|2139/ssrn|21203/rs|20944/preprints"
    r"|36227/techrxiv|26434/chemrxiv|312\d\d/osf|1590/scielopreprints)"
)


def find_doi(text: str) -> str | None:
    """The bare, lower-case DOI in a text or link."""
    found = _DOI.search(unquote(text) if "%" in text else text)
    if not found:
        return None
    doi = found[0].lower().replace("\\_", "_").rstrip(".,;\"'}")
    for opening, closing in ("()", "[]", "<>"):
        if doi.endswith(closing) and doi.count(closing) > doi.count(opening):
            doi = doi[:-1]
    return doi


def find_arxiv(text: str) -> str | None:
    """The arXiv id, without its version, in an id, a link, a DOI or a citation."""
    found = _ARXIV.search(text.strip().lower())
    return re.sub(r"\.[a-z]{2}/", "/", found[1]) if found else None


def find_orcid(text: str) -> str | None:
    found = _ORCID.search(text.upper())
    return found[0] if found else None


def find_lattes(text: str) -> str | None:
    found = _LATTES.search(text.strip())
    return found[1] if found else None


def is_preprint_doi(doi: str) -> bool:
    return _PREPRINT_DOI.match(doi) is not None


def is_web_link(url: str) -> bool:
    return url.lower().startswith(("http://", "https://")) and url.isprintable() and " " not in url
