"""Values in a CV's XML. Attributes are only ever read by name, so private ones never are."""

from ..safe_xml import Element
from .fields import kept, keyword_list


def value(element: Element | None, *names: str) -> str:
    """The first of the named attributes that is filled in."""
    if element is None:
        return ""
    return next(filter(None, (kept(element.get(name, "")) for name in names)), "")


def english(element: Element | None, *names: str) -> str:
    """The English twin of an attribute, unless it is a mere copy of the original."""
    twin = value(element, *(f"{name}-INGLES" for name in names))
    return twin if twin.casefold() != value(element, *names).casefold() else ""


def part(work: Element, prefix: str) -> Element | None:
    """A work's DADOS-BASICOS or DETALHAMENTO child, whose full name varies with the work's kind."""
    return next((child for child in work.iterfind("*") if child.tag.startswith(prefix)), None)


def keywords(element: Element) -> tuple[str, ...]:
    slots = element.find("PALAVRAS-CHAVE")
    return keyword_list(";".join(value(slots, f"PALAVRA-CHAVE-{slot}") for slot in range(1, 7)))
