"""How DBLP may have spelled a name that a user typed."""

import re

from .people import plain_name

_PARTICLES = {"da", "das", "de", "del", "den", "der", "di", "do", "dos", "e", "la", "van", "von"}


def search_words(name: str) -> list[str]:
    """The words for the text index. Initials are left out, since DBLP may spell them out."""
    words = re.findall(r"[^\W_]+", name.lower())
    return [word for word in words if len(word) > 1] or words


def exact_spellings(name: str) -> list[str]:
    """The name as typed, then with the usual capitals, and with one hyphen more or less."""
    parts = [_capitalised(part) for part in re.split(r"[ -]+", plain_name(name))]
    spaced = " ".join(parts)
    hyphenated = [
        f"{spaced[: gap.start()]}-{spaced[gap.end() :]}" for gap in re.finditer(" ", spaced)
    ]
    names = [plain_name(name), spaced, *hyphenated[:5]]
    # Where a name is shared, there may be nobody who has it without a number.
    return list(dict.fromkeys([name, *names, *(f"{spelling} 0001" for spelling in names)]))


def _capitalised(part: str) -> str:
    if part in _PARTICLES or (len(part) > 1 and part.isupper() and part.lower() in _PARTICLES):
        return part.lower()
    if len(part) == 1:
        return f"{part.upper()}."
    return part.title() if part.isupper() or part.islower() else part
