"""The parts of OpenAlex's JSON that are read. Any of them may be missing or null."""

from typing import TypeVar

from msgspec import Struct, ValidationError, convert

from ..errors import BadRecordError

T = TypeVar("T")


class Named(Struct):
    """A source, an institution, a topic or a keyword."""

    id: str | None = None
    display_name: str | None = None
    score: float | None = None


class Author(Struct):
    display_name: str | None = None
    orcid: str | None = None
    display_name_alternatives: list[str] | None = None
    raw_author_names: list[str] | None = None
    last_known_institutions: list[Named] | None = None
    works_count: int | None = None
    updated_date: str | None = None


class Authorship(Struct):
    author: Author | None = None
    raw_author_name: str | None = None


class Location(Struct):
    source: Named | None = None
    raw_source_name: str | None = None
    landing_page_url: str | None = None


class Work(Struct):
    id: str | None = None
    doi: str | None = None
    title: str | None = None
    display_name: str | None = None
    type: str | None = None
    publication_year: int | None = None
    abstract_inverted_index: dict[str, list[int]] | None = None
    authorships: list[Authorship] | None = None
    primary_location: Location | None = None
    locations: list[Location] | None = None
    cited_by_count: int | None = None
    is_retracted: bool | None = None
    topics: list[Named] | None = None
    keywords: list[Named] | None = None
    updated_date: str | None = None


def shaped(value: object, shape: type[T]) -> T:
    try:
        return convert(value, shape)
    except (ValidationError, UnicodeError) as error:
        raise BadRecordError(f"not in OpenAlex's shape ({error})") from error


def short_id(url: str | None) -> str:
    """'https://openalex.org/W123' becomes 'W123'."""
    return (url or "").rpartition("/")[2]
