"""Recognising a bot challenge or a captcha, so as to stop and tell the user."""

import re

HEAD = 100_000
"""Challenge pages are small, and show what they are within this many characters."""

_HTML = re.compile(
    r"[\s\ufeff]*+(?:<\?xml[^>]*+>\s*+)?(?:(?><!--.*?-->)\s*+)*+<(?:!doctype html|html|head)\b",
    re.IGNORECASE | re.DOTALL,
)
# Markup only: a page that merely lists a paper on captchas is no challenge.
_SIGNS = re.compile(
    r"""/\.within\.website/ | anubis_challenge | _cf_chl_opt
    | <title>[^<]{0,60}(?:not\ a\ bot | just\ a\ moment\.\.\. | attention\ required!)
    | <title>\s{0,20}(?:re|h)?captcha\s{0,20}<
    | \b(?:class|id|name)=["']?[\w\ -]{0,60}(?:captcha|cf-turnstile)""",
    re.IGNORECASE | re.VERBOSE,
)


def is_challenge(text: str) -> bool:
    head = text[:HEAD]
    return bool(_HTML.match(head) and _SIGNS.search(head))
