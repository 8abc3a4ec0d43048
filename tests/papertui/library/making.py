"""Small records and libraries for tests."""

import random

from crawlers.records import make_record

TITLE = "Explaining recommendations with Bayesian networks"
WORDS = (
    *("graph", "neural", "network", "ranking", "user", "model", "learning", "query", "index"),
    *("music", "protein", "folding", "sparse", "privacy", "robot", "vision", "language", "speech"),
    *("théorie", "données", "c++", "bayesian", "causal", "market", "energy"),
)
NAMES = ("Ana Lima", "João da Silva", "Wei Chen", "Ana Maria Costa", "Søren Holm", "Mary Chen")
VENUES = ("SIGIR 2020", "Journal of Music Research", "RecSys", None)


def record(title=TITLE, source="jsonl", **fields):
    return make_record(source, title, **{"authors": ["Ana Lima"], "year": 2020, **fields})


def invented(count, seed=0):
    """Papers of random words, which never merge: each has its own DOI."""
    draw = random.Random(seed)
    return [
        record(
            " ".join(draw.choices(WORDS, k=5)).capitalize(),
            id=f"{seed}-{number}",
            abstract=" ".join([*draw.choices(WORDS, k=draw.randrange(25)), f"rare{seed}x{number}"]),
            authors=draw.sample(NAMES, draw.randrange(3)),
            venue=draw.choice(VENUES),
            year=draw.choice([None, *range(2015, 2025)]),
            doi=f"10.5555/{seed}.{number}",
            citations=draw.choice([None, *range(20)]),
        )
        for number in range(count)
    ]


def add(library, *records):
    """Their numbers."""
    return [stored.number for stored in library.records.add(records)]


def all_papers(library):
    return library.papers.load(range(library.papers.newest() + 1))
