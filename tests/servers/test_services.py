"""The loopback services refuse what the real ones refuse, or tests against them prove little."""

from datetime import date

import pytest
import requests

from tests.servers.arxiv import serve_arxiv
from tests.servers.corpus import Corpus
from tests.servers.loopback import Request
from tests.servers.openalex import serve_openalex
from tests.servers.papers import papers_on
from tests.servers.serve import Control, hold_back


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("per_page=101", 400),
        ("per_page=100&page=101", 400),
        ("limit=5", 400),
        ("select=colour", 400),
        ("filter=title.search:ants, bees", 400),
        ("search=why%3F", 400),
        pytest.param("filter=doi:" + "|".join("a" * 101), 400, id="too many values"),
        pytest.param("filter=doi:" + "a" * 4_100, 400, id="too long"),
        ("cursor=2", 401),
        ("api_key=", 401),
        ("search=bees", 429),
    ],
)
def test_openalex_refusals_cost_nothing(query, status):
    with serve_openalex(Corpus(), budget=10 if status != 429 else 9) as openalex:
        reply = requests.get(f"{openalex.server.url}/works?{query}", timeout=5)
    assert (reply.status_code, openalex.spent) == (status, 0)


@pytest.mark.parametrize("query", ["id_list=abc", "search_query=(ti:a", "max_results=2001"])
def test_arxiv_refusals_look_like_papers(query):
    with serve_arxiv(Corpus()) as arxiv:
        reply = requests.get(f"{arxiv.server.url}/api/query?{query}", timeout=5)
    assert reply.status_code == 400 and "/api/errors" in reply.text


def test_held_papers_are_published_on_release():
    served, held = hold_back(papers_on("bees", 5), 3)
    with serve_openalex(Corpus(served)) as openalex:
        Control(openalex, held)(Request("/release", {"count": "2"}, {}, ""))
    news = [paper.doi for paper in openalex.corpus.papers if paper.published == date.today()]
    assert news == [paper["doi"] for paper in held[:2]]
