import pytest

from papertui.errors import UserError
from papertui.library.merging import GENERIC_TITLE
from papertui.library.records import Outcome
from tests.papertui.library.making import TITLE, add, all_papers, record

PREPRINT = {"doi": "10.48550/arXiv.1801.00001", "venue": "arXiv", "year": 2018}

ONE_PAPER = {
    "a DOI in two spellings": (
        record(doi="10.1145/AB.1"),
        record("Explicando recomendações", "lattes", doi="https://doi.org/10.1145/ab.1", year=2011),
    ),
    "an arXiv id in a link and in a DOI": (
        record("An early title", url="https://arxiv.org/abs/1801.00001v3"),
        record(**PREPRINT),
    ),
    "case, accents and punctuation": (
        record("Naïve Bayes: a re-examination of text"),
        record("NAIVE BAYES - A REEXAMINATION OF TEXT.", "lattes"),
    ),
    "online first": (record(year=2020), record(year=2021)),
    "no year": (record(), record(year=None)),
    "no authors": (record(), record(authors=[])),
    "initials": (record(authors=["Wagner Meira Jr."]), record(authors=["W. Meira"])),
    "a preprint and its published version": (record(**PREPRINT), record(doi="10.1145/1")),
    "a CV's English title": (
        record(),
        record("Explicando recomendações com redes", "lattes", english_title=TITLE),
    ),
    "a short title from two sources": (
        record("Random Forests", venue="Machine Learning"),
        record("Random forests.", "dblp", venue="Mach. Learn."),
    ),
}
TWO_PAPERS = {
    "two DOIs": (record(doi="10.1145/1"), record(doi="10.1145/2")),
    "two DOIs with one arXiv id": (
        record(doi="10.1145/1", arxiv="1801.00001"),
        record(doi="10.1145/2", arxiv="1801.00001"),
    ),
    "parts": (record(f"{TITLE}, Part I"), record(f"{TITLE}, Part II")),
    "languages": (record("Teaching generic code in C"), record("Teaching generic code in C++")),
    "introductions by two people": (
        record("Introduction"),
        record("Introduction", authors=["Wei Chen"]),
    ),
    "introductions in two venues": (
        record("Introduction", venue="SIGIR"),
        record("Introduction", venue="RecSys"),
    ),
    "introductions in two years": (record("Introduction"), record("Introduction", year=2021)),
    "unsigned introductions": (record("Introduction"), record("Introduction", authors=[])),
    "other authors": (record(), record(authors=["Wei Chen"])),
    "a shared given name": (record(), record(authors=["Ana Costa"])),
    "distant years": (record(year=2010), record(year=2020)),
    "two DBLP listings": (record(TITLE, "dblp", key="conf/a"), record(TITLE, "dblp", key="j/a")),
}


@pytest.mark.parametrize("pair", ONE_PAPER.values(), ids=ONE_PAPER)
def test_records_of_one_paper_merge(library, pair):
    outcomes = [library.records.add([each])[0].outcome for each in pair]
    assert outcomes == [Outcome.ADDED, Outcome.MERGED]
    assert len(all_papers(library)) == 1


@pytest.mark.parametrize("pair", TWO_PAPERS.values(), ids=TWO_PAPERS)
def test_records_of_two_papers_stay_apart(library, pair):
    assert [stored.outcome for stored in library.records.add(pair)] == [Outcome.ADDED] * 2
    assert len(all_papers(library)) == 2


def test_a_record_without_a_doi_does_not_bridge_two_dois(library):
    add(library, record(doi="10.1145/1"), record(), record(doi="10.1145/2"))
    assert sorted(paper.record.doi for paper in all_papers(library)) == ["10.1145/1", "10.1145/2"]


def test_a_yearly_report_does_not_chain_into_one_paper(library):
    add(library, *(record(year=year) for year in range(2010, 2020)))
    for paper in all_papers(library):
        years = [each.year for each in library.papers.records(paper.number).values()]
        assert max(years) - min(years) <= 1


def test_a_title_that_very_many_share_is_no_evidence(library):
    reports = [record(id=f"report-{number}") for number in range(GENERIC_TITLE + 5)]
    for start in range(0, len(reports), 35):
        add(library, *reports[start : start + 35])
    assert len(all_papers(library)) == len(reports)


def test_the_best_of_each_field_survives(library):
    add(
        library,
        record(TITLE.upper(), "lattes", authors=["A. Lima", "W. Chen"], keywords=["Bayes"]),
        record(TITLE, "arxiv", abstract="The whole abstract.", keywords=["bayes"], **PREPRINT),
        record(TITLE, "dblp", authors=["Ana Lima", "Wei Chen"], venue="RecSys", doi="10.1145/1"),
        record(TITLE, "openalex", abstract="The whole", citations=7, counted_on="2024-01-01"),
        record(TITLE, "csv", citations=9, counted_on="2021-01-01"),
    )
    ((_, paper),) = all_papers(library)
    assert (paper.title, paper.abstract) == (TITLE, "The whole abstract.")
    assert paper.authors == ("Ana Lima", "Wei Chen")
    assert (paper.venue, paper.year, paper.preprint) == ("RecSys", 2020, False)
    assert (paper.doi, paper.arxiv) == ("10.1145/1", "1801.00001")
    assert (paper.citations, paper.citation_source) == (7, "openalex")
    assert paper.keywords == ("Bayes",)


def test_an_id_that_returns_with_an_unrelated_title_is_refused(library):
    add(library, record(id="1"))
    (stored,) = library.records.add([record("Protein folding on a grid", id="1")])
    assert stored.outcome is Outcome.REFUSED
    assert [paper.record.title for paper in all_papers(library)] == [TITLE]


def test_an_id_that_returns_with_a_correction_keeps_what_is_left_unsaid(library):
    add(library, record(id="1", abstract="Kept.", citations=3))
    add(library, record(f"{TITLE}, revisited", id="1", citations=0))
    paper = library.papers.find("1").record
    assert (paper.title, paper.abstract, paper.citations) == (f"{TITLE}, revisited", "Kept.", 0)


def test_every_name_still_finds_the_paper_after_a_merge(library):
    add(library, record(TITLE, "dblp", doi="10.1145/1"))
    made = library.papers.find(TITLE).record.id
    add(library, record(id="mine", **PREPRINT), record(id="other"))
    names = [made, "mine", "other", "https://doi.org/10.1145/1", "arXiv:1801.00001", TITLE.lower()]
    assert {library.papers.find(name).record.id for name in names} == {"mine"}


def test_an_unknown_or_ambiguous_name_says_so(library):
    add(library, record(id="a", doi="10.1145/1"), record(id="b", doi="10.1145/2"))
    with pytest.raises(UserError, match=r"2 papers match .* a, b"):
        library.papers.find(TITLE)
    with pytest.raises(UserError, match="No paper has"):
        library.papers.find("c")
