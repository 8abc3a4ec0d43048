import pytest

from crawlers.lattes.links import advice, page_url

PAGE = "http://lattes.cnpq.br/0012345678901234"
SEARCH = "http://buscatextual.cnpq.br/buscatextual/visualizacv.do?id=K0000001A2"


@pytest.mark.parametrize(
    ("text", "url"),
    [
        (" 0012345678901234\n", PAGE),
        ("lattes.cnpq.br/0012345678901234.", PAGE),
        ("HTTPS://www.Lattes.CNPq.br/0012345678901234/?utm=1#top", PAGE),
        ("buscatextual.cnpq.br/buscatextual/download.do?idcnpq=0012345678901234", PAGE),
        (SEARCH.replace("?", ";jsessionid=AB?metodo=apresentar&"), SEARCH),
        ("K0000001A2", SEARCH),
        ("0012345678901234.xml", None),
        ("cvs/0012345678901234", None),
        ("001234567890123", None),
        ("http://lattes.cnpq.br.example/0012345678901234", None),
        ("http://[", None),
        ("", None),
    ],
)
def test_page_url(text, url):
    assert page_url(text) == url


def test_advice_says_what_to_save_and_how_to_import_it():
    save, run = advice(PAGE).splitlines()
    assert PAGE in save
    assert "papertui import FILE" in run
