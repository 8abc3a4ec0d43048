import pytest
from msgspec.structs import replace

from crawlers.records import Item, Person
from papertui.errors import UserError
from papertui.library.contexts import Context
from papertui.library.researchers import Steering
from tests.papertui.library.making import add, invented

ORCID, LATTES = "0000-0002-1825-0097", "1234567890123456"
CV = Person("lattes", "Ana Lima", lattes=LATTES, updated="2024-01-01")
DBLP = Person("dblp", "Ana Lima", dblp="11/111")
PROJECT = Item("project", "Explainable recommenders", year=2020)


def absorb(library, *people):
    return [library.researchers.absorb(person, []).id for person in people]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "people",
    [
        (replace(CV, orcid=ORCID), replace(DBLP, name="A. M. Lima", orcid=ORCID)),
        (CV, replace(DBLP, name="A. M. Lima", lattes=LATTES)),
    ],
    ids=["ORCID", "Lattes link"],
)
def test_an_identifier_joins_two_sources(library, people, order):
    absorb(library, *people[::order])
    (researcher,) = library.researchers.all()
    assert set(researcher.sources) == set(people)


@pytest.mark.parametrize(
    "people",
    [
        (CV, DBLP),
        (CV, replace(CV, lattes="6543210987654321")),
        (DBLP, replace(DBLP, dblp="22/222")),
        [Person("lattes", "Ana Lima", items=(Item("resume", "Résumé", text),)) for text in "ab"],
    ],
    ids=["two sources", "two CVs", "two pids", "two CVs without ids"],
)
def test_a_name_alone_joins_nobody(library, people):
    first, second = absorb(library, *people)
    assert first != second
    with pytest.raises(UserError, match="Name one by id"):
        library.researchers.find("ana lima")


def test_a_cv_without_an_id_is_known_again_by_its_content(library):
    page = Person("lattes", "Ana Lima", items=(PROJECT,))
    assert len(set(absorb(library, page, page))) == 1


def test_the_users_word_joins_sources_and_holds_at_the_next_refresh(library):
    (ana,) = absorb(library, CV)
    library.researchers.absorb(DBLP, [], into=ana)
    assert absorb(library, DBLP) == [ana]
    assert set(library.researchers.one(ana).sources) == {CV, DBLP}


def test_a_late_link_joins_two_researchers_with_all_they_had(library):
    papers = add(library, *invented(2))
    first = library.researchers.absorb(CV, papers[:1]).id
    second = library.researchers.absorb(DBLP, papers[1:]).id
    off = Steering(since=2010, terms=("music",))
    library.researchers.edit(second, lambda r: replace(r, me=True, off=off))
    context = library.contexts.add(Context(title="Thesis", researchers=(second, first)))

    absorb(library, replace(DBLP, lattes=LATTES))
    (joined,) = library.researchers.all()
    assert (joined.me, joined.off) == (True, off)
    assert library.researchers.authored(joined.id) == papers
    assert library.contexts.get(context.id).researchers == (joined.id,)


def test_an_empty_refresh_removes_nothing(library):
    papers = add(library, *invented(2))
    ana = library.researchers.absorb(replace(CV, items=(PROJECT,), orcid=ORCID), papers).id
    absorb(library, replace(CV, updated="2025-01-01"))
    (source,) = library.researchers.one(ana).sources
    assert (source.items, source.orcid, source.updated) == ((PROJECT,), ORCID, "2025-01-01")
    assert library.researchers.authored(ana) == papers


def test_an_older_copy_of_a_cv_does_not_replace_a_newer_one(library):
    newer = replace(CV, items=(replace(PROJECT, text="As it is now."),))
    ana, _ = absorb(library, newer, replace(CV, items=(PROJECT,), updated="2019-01-01"))
    assert library.researchers.one(ana).sources == (newer,)
