"""Precision and recall of the survey flag, on a stratified, model-labelled sample.

The rule was developed on the papers whose id has an even CRC-32, and on 300 of the others. The
sample was drawn at random from the rest, once the rule was fixed, and labelled without its flags.
Surveys are rare, so the likelier strata are sampled more heavily, and each sampled paper stands
for its share of its stratum. The strata do not depend on the rule.
"""

import json
import lzma
import re
import zlib
from pathlib import Path

import numpy as np

from papertui.model.features import mentions_survey
from papertui.model.surveys import is_survey
from tests.benchmarks.figures import f_measure, interval, table

LABELS = Path(__file__).with_name("survey_labels.tsv")
FILES = ("library.jsonl.xz", "arxiv-100k.jsonl.xz")
SIZES = {
    "title word": 70,
    "title hint": 50,
    "abstract phrase": 80,
    "abstract word": 70,
    "rest": 30,
}

_TITLE_WORD = re.compile(r"survey|review|overview", re.I)
_TITLE_HINT = re.compile(
    r"state.of.the.art|tutorial|advances|challenges|directions|trends|taxonomy|literature"
    r"|systematic|introduction|primer|\bsok\b",
    re.I,
)
_ABSTRACT_PHRASE = re.compile(
    r"\b(?:this|our|we)(?: \w+)? (?:survey|review|tutorial|overview)s?\b"
    r"|\b(?:an?|comprehensive|systematic|literature) (?:survey|review|overview)\b",
    re.I,
)
_ABSTRACT_WORD = re.compile(
    r"survey|review|overview|tutorial|literature|taxonomy|summari[sz]", re.I
)


def stratum(paper):
    title, abstract = paper["title"], paper.get("abstract") or ""
    if _TITLE_WORD.search(title):
        return "title word"
    if _TITLE_HINT.search(title):
        return "title hint"
    if not _ABSTRACT_WORD.search(abstract):
        return "rest"
    return "abstract phrase" if _ABSTRACT_PHRASE.search(abstract) else "abstract word"


def held_out_strata(data: Path):
    strata = {name: [] for name in SIZES}
    for name in FILES:
        with lzma.open(data / name, "rt", encoding="utf-8") as lines:
            for paper in map(json.loads, lines):
                if zlib.crc32(paper["id"].encode()) % 2:
                    strata[stratum(paper)].append(paper)
    return strata


def labelled(strata, labels):
    sample = {name: [p for p in papers if p["id"] in labels] for name, papers in strata.items()}
    assert {name: len(papers) for name, papers in sample.items()} == SIZES
    return sample


def read_labels():
    lines = LABELS.read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {key: label == "1" for key, label in rows}


def by_default_rule(paper):
    return is_survey(paper["title"])


def by_original_rule(paper):
    return mentions_survey(f"{paper['title']} {paper.get('abstract') or ''}")


RULES = {
    "Title phrasing": by_default_rule,
    '"survey" or "review" in the text': by_original_rule,
}


def rule_row(name, strata, sample, labels):
    """Counts are scaled up to each stratum's size, and resampled within it."""
    random_draws = np.random.default_rng(0)
    counts, resampled = 0, 0
    for key, papers in sample.items():
        judged = [(RULES[name](paper), labels[paper["id"]]) for paper in papers]
        rows = np.array([(flag and label, flag, label) for flag, label in judged])
        counts += len(strata[key]) * rows.mean(axis=0)
        resampled += len(strata[key]) * random_draws.choice(rows, (2000, len(rows))).mean(axis=1).T
    precision, recall = counts[0] / counts[1:]
    precisions, recalls = resampled[0] / resampled[1:]
    return [
        name,
        interval(precision, precisions),
        interval(recall, recalls),
        f_measure(precision, recall),
    ]


def run(data: Path) -> str:
    strata, labels = held_out_strata(data), read_labels()
    sample = labelled(strata, labels)
    rules = [rule_row(name, strata, sample, labels) for name in RULES]
    counts = [
        [
            key,
            f"{len(strata[key]):,}",
            len(papers),
            sum(labels[paper["id"]] for paper in papers),
            sum(map(by_default_rule, papers)),
            sum(by_default_rule(paper) and labels[paper["id"]] for paper in papers),
        ]
        for key, papers in sample.items()
    ]
    return "\n\n".join(
        [
            table(["Rule", "Precision (95% interval)", "Recall (95% interval)", "F"], rules),
            table(["Stratum", "Papers", "Sampled", "Surveys", "Flagged", "Rightly"], counts),
        ]
    )
