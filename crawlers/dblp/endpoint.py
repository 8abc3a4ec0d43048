"""Putting one query to DBLP's SPARQL endpoint."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import SourceError
from ..http import ChallengeError, Client, Service
from ..http.client import ATTEMPTS
from .rows import Row, read_answer

# Its robots.txt asks for 10 s between requests.
DBLP = Service("DBLP", "https://sparql.dblp.org/sparql", pace=10)
MAX_AGE = 3600


class BadAnswerError(SourceError):
    """The endpoint refused a query, or answered it only in part."""


@contextmanager
def ask(
    client: Client, query: str, page: str, *, limit: int | None = None, attempts: int = ATTEMPTS
) -> Iterator[list[Row]]:
    """All the rows. A `SourceError` in the block takes the answer out of the cache.

    `page` completes "In a browser, ..." for the user who is stopped by a bot check.
    """
    headers = {"Accept": "application/sparql-results+json"}
    try:
        reply = client.get(DBLP, "", {"query": query}, headers, max_age=MAX_AGE, attempts=attempts)
    except ChallengeError:
        raise ChallengeError(
            f"DBLP answered with a bot check, which papertui does not try to pass. {_by_hand(page)}"
        ) from None
    if reply.status != 200:
        raise BadAnswerError(f"DBLP refused the query (HTTP {reply.status}). {_by_hand(page)}")
    try:
        try:
            rows, total = read_answer(reply.json())
        except SourceError as error:
            raise BadAnswerError(str(error)) from None
        if len(rows) < min(total, limit or total):
            raise cut_off(len(rows), total, "rows")
        yield rows
    except SourceError:
        reply.discard()
        raise


def cut_off(arrived: int, expected: int, things: str) -> BadAnswerError:
    return BadAnswerError(
        f"DBLP's answer was cut off after {arrived:,} of {expected:,} {things}. Try again later."
    )


def _by_hand(page: str) -> str:
    return f"In a browser, {page}, then run `papertui import FILE`."
