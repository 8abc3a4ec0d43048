import pytest

from crawlers.lattes.fields import kept


@pytest.mark.parametrize(
    "private",
    ["(11) 5555-0100", "(11)95555-0100", "+55 11 9 5555 0100", "000.111.222-33", "ia@example.org"],
)
def test_what_is_private_is_taken_out_of_free_text(private):
    assert kept(f"Contato: {private} ou no laboratório") == "Contato: ou no laboratório"


@pytest.mark.parametrize(
    "text", ["10.5555/S0000-0000(05)1234-5678", "Marés (2010-2020)", "0000-0002-1825-0097"]
)
def test_other_numbers_stay(text):
    assert kept(text) == text
