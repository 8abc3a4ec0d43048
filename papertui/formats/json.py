"""Papers as a JSON array. Scripts rely on these keys; what is unknown is null."""

from collections.abc import Sequence

import msgspec

from .entry import Entry


def write(entries: Sequence[Entry]) -> str:
    # The hook takes NumPy's scalars.
    compact = msgspec.json.encode(
        [_object(entry) for entry in entries], enc_hook=lambda n: n.item()
    )
    return msgspec.json.format(compact).decode() + "\n"


def _object(entry: Entry) -> dict[str, object]:
    paper = entry.paper
    fields: dict[str, object] = {
        "id": paper.id,
        "title": paper.title,
        "abstract": paper.abstract,
        "authors": paper.authors,
        "venue": paper.venue,
        "year": paper.year,
        "doi": paper.doi,
        "url": paper.url,
        "citations": paper.citations,
    }
    if entry.prediction is not None:
        fields |= {"prediction": entry.prediction, "nodes": entry.nodes, "reasons": entry.reasons}
    if entry.note:
        fields["note"] = entry.note
    return fields
