"""Whether an English abstract calls its paper a survey. Many surveys' titles do not.

Papers of every kind "first review" their field, so a verb alone is not enough.
"""

import re

_THE_PAPER = r"\b(?:we|(?:this|the) (?:\w+ )?(?:paper|article|chapter))"
_THOROUGHLY = r"(?:will |(?:systematic|critic)ally |(?:comprehensive|thorough)ly )?"
_LITERATURE = (
    r"(?:[\w-]+ ){0,3}(?:recent|current|existing|latest|state.of.the.art|literature|progress"
    r"|developments|advances|research|approaches|techniques)\b"
)
_GIVES = r"\b(?:(?:present|provide|give|offer|conduct)s?|(?:paper|article|chapter|this) is) an? "
_MODIFIERS = r"(?:(?!of |brief|short|user|online|peer|code)[\w-]+,? ){0,3}"

_CALLS_ITSELF = re.compile(
    r"\bthis (?:(?!we )[\w-]+ )?(?:survey|review|tutorial)\b"
    r"(?! (?:data|process|task|score|question|respons|result|instrument))"
)
_SUMS_UP = re.compile(
    "|".join(
        [
            rf"{_THE_PAPER} {_THOROUGHLY}(?:surveys? (?!\d)|reviews? {_LITERATURE})",
            rf"{_GIVES}{_MODIFIERS}(?:survey|review|tutorial) (?:of|on)\b",
            rf"{_GIVES}{_MODIFIERS}overview (?:of|on) {_LITERATURE}",
            rf"{_GIVES}(?:comprehensive|systematic|structured) overview\b",
        ]
    )
)
_IN_PASSING = re.compile(
    r"\b(?:first|also|then|finally|lastly|furthermore|addition),? (?:we|pr|gi)"
)
_ASKS_PEOPLE = re.compile(r"respondents|participants|questionnaire|interview|responses")
_OWN_WORK = re.compile(r"we (?:\w+ )?propose|our (?:proposed|method|approach|system)|outperform")


def describes_survey(abstract: str) -> bool:
    if not ("view" in abstract or "urvey" in abstract or "utorial" in abstract):
        return False
    text = " ".join(abstract.lower().split())
    claims = [s for s in text.split(". ") if "view" in s or "survey" in s or "tutorial" in s]
    if any(map(_CALLS_ITSELF.search, claims)):
        return not _ASKS_PEOPLE.search(text)
    return (
        any(_SUMS_UP.search(claim) and not _IN_PASSING.search(claim) for claim in claims)
        and not _ASKS_PEOPLE.search(text)
        and not _OWN_WORK.search(text)
    )
