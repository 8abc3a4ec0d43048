"""Any list of papers, written in any of the formats, reads back as it was."""

import csv
import io
import json
from functools import partial
from xml.sax.saxutils import escape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

WORDS = ["moss", "Ação", "苔藓", "50%", "R&D", "C#", "a,", "b;", "(c)", '"d"', "e|f", "@g", "x=1"]
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=12).map(" ".join)
people = st.tuples(
    st.sampled_from(["Ada", "Inês M.", "J.-P."]), st.sampled_from(["Quill", "de Sá", "Soto Vale"])
)
papers = st.tuples(phrases, st.lists(people, max_size=3), st.integers(1900, 2025))


def inverted(authors):
    return [f"{family}, {given}" for given, family in authors]


def as_bibtex(found):
    return "".join(
        f"@article{{k,\n title = {{{title}}},\n author = {{{' and '.join(inverted(authors))}}},\n"
        f" year = {year}\n}}\n"
        for title, authors, year in found
    )


def as_ris(found):
    lines = []
    for title, authors, year in found:
        names = [f"AU  - {name}" for name in inverted(authors)]
        lines += ["TY  - JOUR", f"TI  - {title}", *names, f"PY  - {year}", "ER  - "]
    return "\n".join(lines)


def as_table(separator, found):
    text = io.StringIO()
    rows = [(year, title, "; ".join(inverted(authors))) for title, authors, year in found]
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerows([("Year", "Title", "Authors"), *rows])
    return text.getvalue()


def as_csl(found):
    items = [
        {
            "title": title,
            "author": [{"given": given, "family": family} for given, family in authors],
            "issued": {"date-parts": [[year]]},
        }
        for title, authors, year in found
    ]
    return json.dumps(items, indent=1, ensure_ascii=False)


def as_dblp(found):
    records = (
        f"<article>{''.join(f'<author>{given} {family}</author>' for given, family in authors)}"
        f"<title>{escape(title)}.</title><year>{year}</year></article>\n"
        for title, authors, year in found
    )
    return f"<dblp>\n{''.join(records)}</dblp>"


@pytest.mark.parametrize(
    "write", [as_bibtex, as_ris, as_csl, as_dblp, *(partial(as_table, mark) for mark in ",;\t")]
)
@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    found=st.lists(papers, min_size=1, max_size=4),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_what_is_written_is_read(read, write, found, line_end, encoding):
    records = read(write(found).replace("\n", line_end).encode(encoding))
    assert [(record.title, list(record.authors), record.year) for record in records] == [
        (title, [" ".join(name) for name in authors], year) for title, authors, year in found
    ]
