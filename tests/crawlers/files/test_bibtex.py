import pytest

from crawlers.errors import SourceError
from crawlers.files.tex import to_text
from crawlers.records import Skipped


def entry(fields):
    return f"@article{{key,\n title = {{Moss}},\n {fields}\n}}\n"


def test_no_entry_is_lost_to_its_key_or_to_a_repeated_field(read):
    found = read(
        "Scopus\nEXPORT DATE: 1 May 2024\n"
        "@ARTICLE{Quill2020, title={One}}\n@ARTICLE{Quill2020, title={Two}}\n"
        "@article{Quill2020, title={Three}, year={}, year={2021}}\n"
        "@web_page{, title={Four}}\n@generic{\n title={Five}, year=2020}\n"
        '@CONFERENCE{De Sá 2020, Title="Six"}\n@book(k, title = "Seven (2nd)", month = jun)'
    )
    titles = ["One", "Two", "Three", "Four", "Five", "Six", "Seven (2nd)"]
    assert [paper.title for paper in found] == titles
    assert found[2].year == 2021
    assert {(paper.id, paper.key) for paper in found} == {(None, None)}


def test_a_broken_entry_is_reported_and_the_rest_is_read(read, capsys):
    broken, paper, last = read(
        "@article{a,\n title = {Open {brace,\n}\n" + entry("") + "@b{c, t={{x}\n}"
    )
    assert (broken.place, paper.title, last.place) == ("line 1", "Moss", "line 8")
    assert capsys.readouterr().err == ""


def test_web_of_science_layout(read):
    (paper,) = read(
        "\ufeff\n@article{ ISI:0001,\nAuthor = {Quill, Ada\n   Maria and\n   Reed, Bo},\n"
        "Title = {{Moss\n   maps}},\nYear = {{2018}},\nDOI = {{10.5555/a\\_b}},\n"
        "Keywords = {{moss; maps, old}},\nType = {{Review}},\nTimes-Cited = {{7}},\n}"
    )
    assert (paper.title, paper.authors) == ("Moss maps", ("Ada Maria Quill", "Bo Reed"))
    assert (paper.year, paper.doi, paper.keywords) == (2018, "10.5555/a_b", ("moss", "maps, old"))
    assert (paper.citations, paper.citation_source, paper.review) == (7, "web-of-science", True)


@pytest.mark.parametrize(
    ("field", "authors"),
    [
        ("Ada Quill, Bo Reed, Cy Vale", ["Ada Quill", "Bo Reed", "Cy Vale"]),
        ("Ada Quill, Bo Reed and Cy Vale", ["Ada Quill", "Bo Reed", "Cy Vale"]),
        ("Quill, A., Reed, B.", ["A. Quill", "B. Reed"]),
        ("van der Reed, Bo Jan", ["Bo Jan van der Reed"]),
        ("Soto Vale, Ana Luz and Reed, Bo", ["Ana Luz Soto Vale", "Bo Reed"]),
        ("Quill, Jr., Al AND others", ["Al Quill Jr."]),
        ("{Moss and Fern, Inc.} and S{\\'a}, {\\'E}va", ["Moss and Fern, Inc.", "Éva Sá"]),
    ],
)
def test_authors(read, field, authors):
    assert list(read(entry(f"author = {{{field}}}"))[0].authors) == authors


@pytest.mark.parametrize(
    ("note", "count"),
    [
        ("cited By 0", (0, "scopus")),
        ("Cited by: 12; All Open Access", (12, "scopus")),
        ("34 cites: https://scholar.example", (34, "google-scholar")),
        (
            "9 citations (Semantic Scholar/arXiv) [2025-08-27] 5 citations (Crossref) [2024-01-02]",
            (9, "semantic-scholar"),
        ),
        ("Read twice", (None, None)),
    ],
)
def test_citation_counts_in_notes(read, note, count):
    (paper,) = read(entry(f"note = {{{note}}}"))
    assert (paper.citations, paper.citation_source) == count


def test_biblatex_fields_macros_and_comments(read):
    (paper,) = read(
        '@string{J = "Journal of "}\n% @article{old,\n%  title = {Dropped}}\n'
        + entry(
            'subtitle = "C# maps",\n % year = {1999},\n journaltitle = j # {Moss @Home{}},'
            " date = {2021-03}, eprinttype = {arxiv}, eprint = {2101.00001v2}"
        )
    )
    assert (paper.title, paper.venue) == ("Moss: C# maps", "Journal of Moss @Home")
    assert (paper.year, paper.arxiv) == (2021, "2101.00001")


def test_a_paper_inherits_from_its_volume_which_is_no_paper(read):
    paper, volume = read(
        entry("crossref = {Vol}") + "@proceedings{vol, title = {Moss 2019}, year = 2019}"
    )
    assert (paper.title, paper.venue, paper.year) == ("Moss", "Moss 2019", 2019)
    assert isinstance(volume, Skipped)


def test_macros_that_double_do_not_fill_the_memory(read):
    macros = "".join(f"@string{{m{n + 1} = m{n} # m{n}}}\n" for n in range(60))
    with pytest.raises(SourceError, match="macros expand"):
        read(macros + "@misc{a, title = m60}")


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"Gains of 50% in R&D -- \emph{fast}", "Gains of 50% in R&D – fast"),
        ("From $5 to $10 at ~3 Hz", "From $5 to $10 at ~3 Hz"),
        (r"$\alpha$-moss in $O(n^2)$", "α-moss in O(n^2)"),
        (r"See \href{http://a}{this} and \url{http://b/~c%20}", "See this and http://b/~c%20"),
        (r"\method{} in \texttt{C} and \LaTeX", "method in C and LaTeX"),
        (r"Concei{\c{c}}\~{a}o {\em et al.}", "Conceição et al."),
        (r"Ends in \sqrt", r"Ends in \sqrt"),
    ],
)
def test_tex_loses_no_text(tex, text):
    assert to_text(tex) == text


def test_prose_between_commands_keeps_its_place():
    prose = "mosses of the northern peat-bogs, mapped anew"
    tex = rf"{prose} \emph{{{prose}}} \cite{{{prose}}}by \v Sima -- {prose} \& 5\%"
    assert to_text(tex) == f"{prose} {prose} by Šima – {prose} & 5%"


@pytest.mark.parametrize("tail", ["@ {CLEF}", "@{CLEF}", "@CLEF (2nd)", "@CLEF {II}"])
def test_an_at_sign_that_opens_a_wrapped_line_is_no_entry(read, tail):
    paper, following = read(entry(f"booktitle = {{Workshop\n    {tail}, Oslo}}") + entry(""))
    assert paper.venue == f"Workshop {tail}, Oslo".replace("{", "").replace("}", "")
    assert following.title == "Moss"


def test_web_of_science_loses_no_entry_to_odd_marks_in_its_fields(read):
    marks = ["{[}1]", r"\{a\}", 'a 5" disk', "a@b.example", "50%", "x = y,", "``so''", "#1"]
    found = read("".join(entry(f"Funding-Text = {{{{Grant\n   {mark}}}}},") for mark in marks))
    assert [paper.title for paper in found] == ["Moss"] * len(marks)
