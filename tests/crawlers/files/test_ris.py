import pytest

PLAIN = "TY  - JOUR\nTI  - Moss maps\nAU  - Quill, Ada\nPY  - 2020\nER  - \n"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + PLAIN,
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("  - ", " - "),
        PLAIN.replace("  - ", "\xa0\xa0– "),
        PLAIN.replace("ER  - \n", ""),
        PLAIN.replace("Moss maps", "Moss\nmaps"),
        PLAIN.replace("Quill, Ada", "Quill,\n  Ada"),
        PLAIN.replace("AU", "AB  -\nAU"),
        PLAIN.replace("TI", "T1").replace("AU", "A1").replace("PY  - 2020", "Y1  - 2020//"),
        f"Record #1 of 1\nProvider: A library\n{PLAIN}Link: https://example.org\nNL  - stray\n",
        f"{PLAIN}TYPE: Journal article\nFrom a library\nER  - \n",
    ],
)
def test_layouts_give_the_same_paper(read, text):
    (paper,) = read(text)
    assert (paper.title, paper.authors, paper.year) == ("Moss maps", ("Ada Quill",), 2020)
    assert paper.abstract is None


def test_a_record_without_an_end_does_not_swallow_the_next(read):
    first, untitled, last = read("TY  - JOUR\nTI  - Fern\n\nTY  - JOUR\nER  -\n\ufeff" + PLAIN)
    assert (first.title, untitled.place, last.title) == ("Fern", "line 4", "Moss maps")


@pytest.mark.parametrize(
    ("note", "source"),
    [
        ("Export Date: 1 May 2020\nN1  - Cited By :5", "scopus"),
        (
            "Times Cited in Web of Science Core Collection:  5\nTotal Times Cited:  7",
            "web-of-science",
        ),
    ],
)
def test_counts_keywords_and_type(read, note, source):
    extra = f"N1  - {note}\nM3  - Review\nKW  - moss\nmaps\nKW  - peat\nJO  - Bryology\nER"
    (paper,) = read(PLAIN.replace("ER", extra))
    assert (paper.citations, paper.citation_source, paper.review) == (5, source, True)
    assert (paper.keywords, paper.venue) == (("moss", "maps", "peat"), "Bryology")


def test_web_of_science_tagged_text(read):
    (paper,) = read(
        "FN Export\nVR 1.0\nPT J\nAU Quill, A\n   Reed, B\nAF Quill, Ada\n   Reed, Bo\n"
        "TI Moss\n   maps\nDE peat; old\n   maps\nDT Book Review\nNR 30\nTC 2\nZ9 4\nER\n\nEF"
    )
    assert (paper.title, paper.authors) == ("Moss maps", ("Ada Quill", "Bo Reed"))
    assert (paper.keywords, paper.citations, paper.review) == (("peat", "old maps"), 2, False)


@pytest.mark.parametrize("opening", ["", "TY: JOUR\n"])
def test_a_record_without_a_proper_start_is_not_lost(read, opening):
    found = read(PLAIN + opening + "TI  - Fern\nPY  - 2021\nER  - \n" + PLAIN)
    assert [paper.title for paper in found] == ["Moss maps", "Fern", "Moss maps"]
