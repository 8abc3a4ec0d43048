"""Portuguese text as the English words, and pairs of words, that a library's papers use."""

import re
import unicodedata

from .detection import is_portuguese, leaning, may_hold_portuguese
from .phrasing import phrase
from .terms import read_terms
from .vocabulary import Remembered, Vocabulary

__all__ = ["Vocabulary", "is_portuguese", "to_english"]

_SENTENCE_BREAK = re.compile(r"((?<=[.!?;])\s+|\s*\n\s*|\s+[/|]\s+)")


def to_english(text: str, vocabulary: Vocabulary) -> str:
    """The text with its Portuguese sentences in lower-case English, and the rest untouched."""
    if not may_hold_portuguese(text):
        return text
    parts = _SENTENCE_BREAK.split(text)
    sentences = [unicodedata.normalize("NFC", sentence) for sentence in parts[::2]]
    leanings = [leaning(sentence) for sentence in sentences]
    # A scrap of an English abstract, such as a name or a quoted example, stays as it is.
    threshold = 4 if sum(leanings) < -20 else 0
    if not is_portuguese(text) and max(leanings) <= threshold:
        return text
    if sum(leanings) >= 0:
        threshold = -1
    vocabulary = Remembered(vocabulary)
    for position, sentence in enumerate(sentences):
        if leanings[position] > threshold:
            ending = sentence[-1:] if sentence.endswith((".", "!", "?", ";")) else ""
            parts[2 * position] = phrase(read_terms(sentence, vocabulary), vocabulary) + ending
    return "".join(parts)
