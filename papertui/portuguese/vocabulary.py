"""What the bridge asks of a library."""

from functools import cache
from typing import Protocol


class Vocabulary(Protocol):
    def frequency(self, phrase: str) -> int:
        """Papers in the library with this folded word, or this pair of adjacent words."""

    def starting_with(self, prefix: str) -> list[str]:
        """The library's folded words with this prefix."""


class Remembered:
    """A vocabulary that is asked each question only once."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._frequency = cache(vocabulary.frequency)
        self._starting_with = cache(vocabulary.starting_with)

    def frequency(self, phrase: str) -> int:
        return self._frequency(phrase)

    def starting_with(self, prefix: str) -> list[str]:
        return self._starting_with(prefix)
