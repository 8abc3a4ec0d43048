"""arXiv on loopback: the query API and the daily Atom feed, with their limits.

with serve_arxiv(Corpus(papers)) as arxiv:
    arxiv.server.play(None, EMPTY_PAGE)  # the second page comes back empty once
"""

import re
from contextlib import contextmanager
from xml.sax.saxutils import escape

from crawlers.text import clean

from .arxiv_search import categories, matching
from .loopback import Response, serve

MAX_PAGE = 2_000
MAX_RESULTS = 10_000

_ID = re.compile(r"(\d{4}\.\d{4,5}|[a-z-]+/\d{7})(?:v\d+)?")


def feed(entries="", total=None, status=200):
    count = "" if total is None else f"<opensearch:totalResults>{total}</opensearch:totalResults>"
    return Response(
        '<?xml version="1.0" encoding="UTF-8"?>\n<feed xmlns="http://www.w3.org/2005/Atom" '
        'xmlns:arxiv="http://arxiv.org/schemas/atom" xmlns:dc="http://purl.org/dc/elements/1.1/" '
        'xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">'
        f"<id>https://arxiv.org/api/loopback</id><title>arXiv Query</title>{count}{entries}</feed>",
        status,
        {"Content-Type": "application/atom+xml; charset=utf-8"},
    )


def error(reason, status=400):
    parts = "<id>https://arxiv.org/api/errors#failed</id><title>Error</title>"
    return feed(f"<entry>{parts}{_tag('summary', reason)}</entry>", 1, status)


def _tag(name, text):
    return f"<{name}>{escape(clean(text))}</{name}>" if text else ""


def _entry(paper, *parts):
    terms = "".join(f'<category term="{name}"/>' for name in categories(paper))
    head = _tag("title", paper.title) + _tag("published", f"{paper.published}T12:00:00Z")
    return f"<entry>{''.join(parts)}{head}{terms}{_tag('arxiv:doi', paper.doi)}</entry>"


def _result(paper):
    return _entry(
        paper,
        _tag("id", f"http://arxiv.org/abs/{paper.arxiv_id}v1"),
        _tag("summary", paper.abstract),
        *(f"<author>{_tag('name', name)}</author>" for name in paper.authors),
    )


def _announcement(paper):
    text = f"arXiv:{paper.arxiv_id}v1 Announce Type: new Abstract: {paper.abstract or ''}"
    return _entry(
        paper,
        _tag("id", f"oai:arXiv.org:{paper.arxiv_id}v1"),
        _tag("summary", text),
        _tag("arxiv:announce_type", "new"),
        _tag("dc:creator", ", ".join(paper.authors)),
    )


EMPTY_PAGE = feed(total=0)
RATE_EXCEEDED = Response("Rate exceeded.", 429, {"Content-Type": "text/plain"})


class ArxivServer:
    def __init__(self, corpus):
        self.corpus = corpus
        self.query_api_down = False
        self.server = None

    def __call__(self, request):
        if not request.headers.get("Accept"):
            return Response("Not Acceptable", 406)
        with self.corpus.lock:
            if request.path.startswith("/atom/"):
                return self._daily(request.path.removeprefix("/atom/"))
            if request.path != "/api/query":
                return Response("Not Found", 404)
            try:
                return RATE_EXCEEDED if self.query_api_down else self._query(request.params)
            except ValueError as problem:
                return error(str(problem))

    def _daily(self, name):
        papers = matching(self.corpus.papers, f"cat:{name} OR cat:{name}.*")
        latest = max((paper.published for paper in papers), default=None)
        return feed("".join(_announcement(p) for p in papers if p.published == latest))

    def _query(self, params):
        start, size = int(params.get("start", 0)), int(params.get("max_results", 10))
        if start < 0 or not 0 <= size <= MAX_PAGE or start + size > MAX_RESULTS:
            raise ValueError("start or max_results is out of range")
        papers = self.corpus.papers
        if ids := params.get("id_list"):
            papers = list(filter(None, map(self._paper, ids.split(","))))
        if params.get("search_query") or not ids:
            papers = matching(papers, params.get("search_query", ""))
        if params.get("sortBy") in ("submittedDate", "lastUpdatedDate"):
            descending = params.get("sortOrder") != "ascending"
            papers = sorted(papers, key=lambda paper: paper.published, reverse=descending)
        return feed("".join(map(_result, papers[start : start + size])), len(papers))

    def _paper(self, text):
        if not (found := _ID.fullmatch(text)):
            raise ValueError(f"incorrect id format for {text}")
        return self.corpus.by_arxiv.get(found[1])


@contextmanager
def serve_arxiv(corpus):
    arxiv = ArxivServer(corpus)
    with serve(arxiv, "ARXIV") as arxiv.server:
        yield arxiv
