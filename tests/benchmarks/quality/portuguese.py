"""With a paper's title in Portuguese as the text, is that paper in the top ten?

Only the totals are printed, so that nobody can fit the glossary to these titles.
"""

from scipy.stats import binomtest

from papertui.library.contexts import Context

from ..figures import table
from .setting import SIMILARITY_ALONE, places


def run(setting):
    corpus = setting.library
    lines = (setting.data / "portuguese.tsv").read_text("utf-8").splitlines()
    cells = (line.split("\t") for line in lines)
    titles = {row[0]: row[-1] for row in cells if row[0] in corpus.place}
    english = {id_: corpus.papers[corpus.place[id_]]["title"] for id_ in titles}
    rows = []
    for name, texts in (("Portuguese title", titles), ("English title", english)):
        found = sum(
            int(places(corpus, Context(text=text, weights=SIMILARITY_ALONE), [id_])[0] < 10)
            for id_, text in texts.items()
        )
        low, high = binomtest(found, len(texts)).proportion_ci(method="wilson")
        share = f"{found / len(texts):.3f} ({low:.3f}–{high:.3f})"
        rows.append([name, f"{found} of {len(texts)}", share])
    return table(["Text", "In the top ten", "Share"], rows)
