"""Whole commands, from starting Python to its exit."""

import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from . import corpus
from .timing import apart, papertui, python

CONTEXT = "Speed"
RESEARCHER = "Ada Exemplo"
REPEATS = 3


def bare_start() -> float:
    return median(python("-c", "import textual.app, scipy.sparse").seconds for _ in range(7))


def build(home: Path, size: int) -> dict[str, float]:
    """A new library, with a saved context of a researcher's 30 papers and five seeds."""
    shutil.rmtree(home, ignore_errors=True)
    whole = papertui(home, "import", apart(corpus.library_file, size, home.parent))
    seeds = corpus.about("graph neural", 5)
    with TemporaryDirectory() as scratch:
        portfolio = corpus.write(corpus.about("translation", 30), Path(scratch, "portfolio.jsonl"))
        papertui(home, "import", "--researcher", RESEARCHER, portfolio)
        papertui(home, "import", corpus.write(seeds, Path(scratch, "seeds.jsonl")))
    named = (f"--paper={seed['id']}" for seed in seeds)
    papertui(home, "context", "create", CONTEXT, "--researcher", RESEARCHER, *named)
    return {"import": whole.seconds, "import memory": whole.peak}


def measure(home: Path, seed: int) -> dict[str, float]:
    """`seed` picks the papers to add, which the library must not have yet."""
    paper, context = corpus.about("translation", 1)[0]["id"], f"--context={CONTEXT}"
    with TemporaryDirectory(dir=home.parent) as scratch:

        def new_papers(count: int, turn: int) -> Path:
            papers = corpus.synthetic(count, seed + turn, among=2000)
            return corpus.write(papers, Path(scratch, f"{turn}.jsonl"))

        def typical(*arguments, repeats: int = REPEATS) -> float:
            return median(papertui(home, *arguments).seconds for _ in range(repeats))

        def export(name: str) -> str:
            return f"--output={Path(scratch, name)}"

        hundreds = [new_papers(100, turn) for turn in range(REPEATS)]
        portfolios = [new_papers(150, REPEATS + turn) for turn in range(REPEATS)]
        times = {
            "add 100 papers": median(papertui(home, "import", new).seconds for new in hundreds),
            "add a researcher": median(
                papertui(home, "import", f"--researcher=Person {seed} {new.stem}", new).seconds
                for new in portfolios
            ),
            "recommend": typical("recommend", context, repeats=7),
            "recommend, with reasons": typical("recommend", context, "--format=json"),
            "search": typical("search", 'graph "neural network" -survey year:2015..'),
            "search, long phrase": typical("search", '"large language models"'),
            "explain": typical("explain", paper, context, "--show-own", repeats=1),
            "experts": typical("experts", context),
            "digest": typical("digest", context, "--peek"),
            "export": typical("recommend", context, "--limit=500", export("a.bib"), "--force"),
            "rate": typical("rate", "good", paper, context),
            "backup": typical("backup", Path(scratch, "backup.db"), "--force"),
        }
    papertui(home, "unrate", paper, context)
    return times
