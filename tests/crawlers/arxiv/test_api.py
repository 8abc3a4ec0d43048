from datetime import date, timedelta

import pytest

from crawlers.arxiv import api
from crawlers.arxiv.queries import search_query
from crawlers.errors import SourceError
from crawlers.http import Client, OfflineError
from crawlers.records import Skipped
from tests.servers.arxiv import EMPTY_PAGE, RATE_EXCEEDED, error, feed, serve_arxiv
from tests.servers.corpus import Corpus
from tests.servers.loopback import STALL, Response
from tests.servers.papers import papers_on

TODAY = date.today()
SINCE = TODAY - timedelta(days=24)


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setattr(api, "PAGE", 10)
    corpus = Corpus([*papers_on("ranking", 120, TODAY), *papers_on("bees", 5, TODAY)])
    with serve_arxiv(corpus) as service:
        yield service


def recent(name="cs.IR"):
    return list(api.recent(Client(), name, SINCE))


def test_ids_are_matched_by_id_in_batches(service):
    ids = [paper.arxiv_id for paper in service.corpus.papers]
    asked = ["moss", "0801.00001", *ids, f"https://arxiv.org/pdf/{ids[0]}v2"]
    bad, missing, *records = api.by_id(Client(), asked)
    assert (bad, missing) == (Skipped("moss", "not an arXiv id"), Skipped(asked[1], "not on arXiv"))
    assert [record.key for record in records] == ids
    assert len(service.server.requests) == 2


@pytest.mark.parametrize("status", [200, 400])
def test_an_id_that_arxiv_rejects_spares_the_others(service, status):
    good = service.corpus.papers[0].arxiv_id
    service.server.play(error("incorrect id format for moss/0101001", status))
    bad, record = api.by_id(Client(), ["moss/0101001", good])
    assert (bad.place, record.key) == ("moss/0101001", good)


@pytest.mark.parametrize("faults", [(), (EMPTY_PAGE, feed(total=25)), (RATE_EXCEEDED,)])
def test_every_recent_paper_arrives_despite_faults_midway(service, faults):
    service.server.play(None, *faults)
    pages = recent()
    assert [len(page) for page in pages] == [10, 10, 5]
    newest = [paper.arxiv_id for paper in service.corpus.papers[119:94:-1]]
    assert [record.key for page in pages for record in page] == newest


def test_a_reply_that_never_comes_is_asked_for_again(service, monkeypatch):
    monkeypatch.setenv("PAPERTUI_ARXIV_TIMEOUT", "0.5")
    service.server.play(STALL)
    assert len(recent("nectar OR hive OR meadow")[0]) == 5


def test_pages_that_stay_empty_are_an_error_and_not_the_end(service):
    service.server.play(None, *[EMPTY_PAGE] * 3)
    pages = api.recent(Client(), "cat:cs.IR ANDNOT ti:moss", SINCE)
    assert len(next(pages)) == 10
    with pytest.raises(SourceError, match="10 of 25"):
        next(pages)


def test_a_feed_with_no_news_takes_one_request(service):
    assert (recent("math.CO"), len(service.server.requests)) == ([], 1)


def test_the_cap_is_reported(service, monkeypatch):
    monkeypatch.setattr(api, "MAX_RECENT", 15)
    first, [*last, notice] = recent("cs")
    assert (len(first + last), notice) == (15, Skipped("cs", api.CAPPED))


def test_a_category_falls_back_to_the_daily_feed_and_words_cannot(service):
    service.query_api_down = True
    [[record, notice]] = recent("CS.ir")
    assert record.abstract == service.corpus.papers[119].abstract
    assert notice.reason == api.ONLY_TODAY
    with pytest.raises(SourceError, match="429"):
        recent("nectar")


def test_the_fallback_leaves_out_new_versions_of_old_papers(service):
    entries = "".join(
        f"<entry><id>oai:arXiv.org:1501.0000{number}v2</id><title>{kind}</title>"
        f"<arxiv:announce_type>{kind}</arxiv:announce_type></entry>"
        for number, kind in enumerate(["replace", "cross", "replace-cross"])
    )
    service.server.play(Response("<html>Down for repairs"), feed(entries))
    [[record, _]] = recent()
    assert record.title == "cross"


def test_offline_stays_offline():
    with pytest.raises(OfflineError):
        recent()


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("cond-mat.Stat-Mech", "cat:cond-mat.stat-mech"),
        ("hep-th", "cat:hep-th"),
        ("stat", "cat:stat.*"),
        ("node.js", 'all:"node.js"'),
        ('“cold start” OR Bandits) & "', 'all:"cold start" OR all:bandits'),
        ("AND tides: why? OR", "all:tides AND all:why"),
        ('au:marr AND (ti:"a (b" OR ti:c)', 'au:marr AND (ti:"a (b" OR ti:c)'),
    ],
)
def test_feeds_become_queries(text, query):
    assert search_query(text) == query


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("?", "category"),
        ("ti:a) OR (ti:b", "unmatched"),
        ('ti:"a', "unmatched"),
        ("a" * 501, "500"),
    ],
)
def test_bad_feeds_are_refused(text, cause):
    with pytest.raises(SourceError, match=cause):
        search_query(text)
