import json

import pytest

from crawlers.records import Skipped


@pytest.mark.parametrize(
    "issued", [{"date-parts": [["2020", 4]]}, {"raw": "April 2020"}, {"literal": "2020"}, "2020"]
)
def test_csl(read, issued):
    item = {
        "id": "quill2020",
        "title": "<i>Moss</i> maps",
        "container-title": ["Bryology"],
        "DOI": "10.5555/moss",
        "issued": issued,
        "author": [
            {"family": "Reed", "given": "Bo", "non-dropping-particle": "van"},
            {"literal": "Moss Society"},
        ],
    }
    paper, skipped = read(json.dumps([item, None]))
    assert (paper.id, paper.title, paper.year) == (None, "Moss maps", 2020)
    assert (paper.authors, paper.venue) == (("Bo van Reed", "Moss Society"), "Bryology")
    assert skipped == Skipped("item 2", "not a JSON object")


def test_a_lone_csl_item_on_one_line_is_not_taken_for_an_own_paper(read):
    (paper,) = read('{"id": "q", "type": "book", "title": "Moss", "issued": {"raw": "2020"}}')
    assert (paper.id, paper.year) == (None, 2020)


def test_publish_or_perish(read):
    item = {"uid": "GS:1", "title": "Moss", "source": "Bryology", "year": 0, "cites": 9}
    (paper,) = read("\ufeff" + json.dumps([item | {"authors": ["A Quill", "B Reed"]}]))
    assert (paper.authors, paper.venue, paper.year) == (("A Quill", "B Reed"), "Bryology", None)
    assert (paper.citations, paper.citation_source) == (9, "google-scholar")


def test_better_bibtex(read):
    creators = [
        {"firstName": "Ada", "lastName": "Quill", "creatorType": "author"},
        {"firstName": "Bo", "lastName": "Reed", "creatorType": "editor"},
    ]
    item = {"itemType": "book", "title": "Moss", "date": "2020-01", "creators": creators}
    (paper,) = read(json.dumps({"collections": {}, "items": [item]}))
    assert (paper.authors, paper.year) == (("Ada Quill",), 2020)


def test_tex_accents_that_zotero_took_from_arxiv(read):
    (paper,) = read(r"""[{"type": "article", "title": "Exposici\\'on of $\\mu$"}]""")
    assert paper.title == r"Exposición of $\mu$"


def test_null_in_place_of_a_paper_or_a_field_costs_only_itself(read):
    missing, paper = read('[null, {"title": "Moss", "year": null, "keywords": null}]')
    assert (missing.place, paper.title, paper.year, paper.keywords) == ("item 1", "Moss", None, ())
