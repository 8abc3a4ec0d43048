"""XML and HTML, handed to the crawler that knows them."""

import re
from collections.abc import Iterable

from .. import safe_xml
from ..errors import SourceError
from ..http import is_challenge
from ..lattes import cv, page
from ..records import Finding
from .unknown import UnknownFormatError

_ROOT = re.compile(r"<(?:[\w.-]{1,50}:)?([A-Za-z][\w.-]*)")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


def read(text: str) -> Iterable[Finding]:
    found = _ROOT.search(_COMMENT.sub("", text[:100_000]))
    root = found[1] if found else ""
    if root in ("dblp", "dblpperson", "result"):
        from ..dblp import saved

        return saved.read_xml(safe_xml.parse(text))
    if root in ("feed", "rss", "OAI-PMH"):
        from ..arxiv import feeds

        return feeds.read(safe_xml.parse(text))
    if "<CURRICULO-VITAE" in text:
        return cv.read(safe_xml.parse(text))
    if page.is_cv(text):
        return page.read(text)
    if is_challenge(text):
        raise SourceError(
            "this is a captcha or bot check, not the page behind it."
            " Open the page in a browser, and save it again once it shows."
        )
    if root.lower() == "html":
        raise UnknownFormatError(
            "this web page is not a Lattes CV. From other sites, export BibTeX, RIS or CSV."
        )
    raise UnknownFormatError
