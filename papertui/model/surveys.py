"""Whether a title announces a survey of the literature, in English, Portuguese or Spanish."""

import re

from crawlers.text import fold

_SURVEY = re.compile(
    r"(?:^|[:?] |\ban? )(?:(?:systematic|comprehensive|brief|critical|literature) )*"
    r"(?:survey|review|overview)(?: of| on|:|\.?$)"
    r"|\b(?:systematic|literature|scoping) (?:review|survey)\b"
    r"|\brevis(?:ao|ion) (?:sistematica|bibliografica|d[ae] (?:la )?literatura)"
)


def is_survey(title: str) -> bool:
    lower = title.lower()
    if not ("view" in lower or "survey" in lower or "revis" in lower):
        return False
    return _SURVEY.search(fold(title)) is not None
