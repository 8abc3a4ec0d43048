"""Portuguese words back to their dictionary form, and English words forward from theirs."""

import re
from collections.abc import Iterator
from enum import Enum, auto

_PLURALS = (
    ("oes", "ao"), ("aes", "ao"), ("ais", "al"), ("eis", "el"), ("ois", "ol"), ("ns", "m"),
    ("res", "r"), ("zes", "z"), ("ses", "s"), ("eis", "il"), ("is", "il"), ("s", ""),
)  # fmt: skip
_FEMININES = (("ora", "or"), ("esa", "es"), ("a", "o"))
_WITHOUT_PLURAL_S = frozenset(
    {"information", "knowledge", "research", "evidence", "feedback", "news", "children", "people"}
    | {"women", "men", "elderly", "mice", "fungi", "automata", "criteria", "phenomena", "media"}
)


class Form(Enum):
    PLAIN = auto()
    PARTICIPLE = auto()
    GERUND = auto()
    FINITE = auto()
    ACTION = auto()
    AGENT = auto()
    ADVERB = auto()


_DERIVATIONS = (
    (Form.PARTICIPLE, "ado", "ar"),
    (Form.PARTICIPLE, "ido", "er ir"),
    (Form.GERUND, "ndo", "r"),
    (Form.ACTION, "acao amento agem", "ar"),
    (Form.ACTION, "imento icao", "er ir"),
    (Form.AGENT, "dor", "r"),
    (Form.FINITE, "a am amos ou aram ara arao ava avam arem aremos ei e em o", "ar"),
    (Form.FINITE, "e em emos imos eu iu eram iram era ira erao irao erem irem a am", "er ir"),
)


def _swap(word: str, endings: tuple[tuple[str, str], ...]) -> list[str]:
    return [
        word.removesuffix(old) + new
        for old, new in endings
        if word.endswith(old) and len(word) > len(old) + 1
    ]


def singulars(word: str) -> list[str]:
    """What a word could be the plural of, likeliest first."""
    return _swap(word, _PLURALS) if word.endswith("s") else []


def masculines(word: str) -> list[str]:
    return _swap(word, _FEMININES) if word.endswith("a") else []


def root(word: str) -> str:
    """A key that the singular and plural of a word share, in either gender."""
    return next(iter(singulars(word)), word).rstrip("aeos") or word


def lemmas(word: str) -> Iterator[tuple[str, Form, bool]]:
    """Possible dictionary forms, likeliest first, each with its form and whether it is plural."""
    bases = [(word, False), *((singular, True) for singular in singulars(word))]
    bases += [(masculine, plural) for base, plural in bases for masculine in masculines(base)]
    for base, plural in bases:
        yield base, Form.PLAIN, plural
    if word.endswith("mente"):
        adjective = word.removesuffix("mente")
        for base in (*masculines(adjective), adjective):
            yield base, Form.ADVERB, False
    for form, endings, infinitives in _DERIVATIONS:
        for base, plural in bases[:1] if form is Form.FINITE else bases:
            for ending in endings.split():
                if base.endswith(ending) and len(base) > len(ending) + 1:
                    for infinitive in infinitives.split():
                        yield base.removesuffix(ending) + infinitive, form, plural


def pluralize(english: str) -> str:
    if english.rpartition(" ")[2] in _WITHOUT_PLURAL_S:
        return english
    if english.endswith("sis"):
        return english[:-2] + "es"
    if english.endswith(("ss", "x", "ch", "sh")):
        return english + "es"
    if re.search("[^aeiou]y$", english):
        return english[:-1] + "ies"
    return english if english.endswith(("s", "data")) else english + "s"


def inflect(english: str, form: Form) -> str:
    """The regular English form. An irregular verb has its participle in the glossary."""
    if form is Form.ADVERB:
        return _adverb(english)
    if form in (Form.PLAIN, Form.FINITE):
        return english
    suffix = {Form.PARTICIPLE: "ed", Form.AGENT: "er"}.get(form, "ing")
    if re.fullmatch("[^aeiou]+[aeiou][bdgmnpt]", english):
        return english + english[-1] + suffix
    if suffix != "ing" and re.search("[^aeiou]y$", english):
        return english[:-1] + "i" + suffix
    return english.removesuffix("e") + suffix


def _adverb(adjective: str) -> str:
    for ending, replacement in (("ic", "ically"), ("ble", "bly"), ("ple", "ply"), ("y", "ily")):
        if adjective.endswith(ending):
            return adjective.removesuffix(ending) + replacement
    return adjective + "ly"
