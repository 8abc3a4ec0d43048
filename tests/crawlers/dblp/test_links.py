import pytest

from crawlers.dblp.links import find_name, find_pid


@pytest.mark.parametrize(
    ("text", "pid"),
    [
        ("900/1234", "900/1234"),
        (" dblp:90/1234-2 ", "90/1234-2"),
        ("l/AnaLima2", "l/AnaLima2"),
        ("https://dblp.org/pid/90/1234-2.html", "90/1234-2"),
        ("https://dblp.org/pid/90/1234.html?view=bibtex#top", "90/1234"),
        ("http://dblp.uni-trier.de/pid/l/AnaLima.xml", "l/AnaLima"),
        ("DBLP.dagstuhl.de/pid/90/1234/", "90/1234"),
        ("https://example.org/pid/90/1234", None),
        ("https://dblp.org/rec/conf/x/Lima20", None),
        ("https://dblp.org/pid/90/1> ?p ?o", None),
        ("10.1000/1234", None),
        ("cs/0101001", None),
        ("papers/list.xml", None),
        ("Ana Lima", None),
    ],
)
def test_find_pid(text, pid):
    assert find_pid(text) == pid


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("https://dblp.org/pers/hd/l/Lima:Jo=atilde=o", "João Lima"),
        ("https://dblp.org/pers/l/Lima_0002:Ana_M=.html", "Ana M. Lima 0002"),
        ("https://dblp.uni-trier.de/pers/xx/l/Lima_Jr=:Ana%3DRosa.xml", "Ana-Rosa Lima Jr."),
        ("https://dblp.org/pers/hd/o/O=Hara:J===Eacute=mile", "J.-Émile O'Hara"),
        ("http://www.informatik.uni-trier.de/~ley/db/indices/a-tree/l/Lima:Ana.html", "Ana Lima"),
        ("https://dblp.org/search/author?q=Ana+S%C3%A1", "Ana Sá"),
        ("https://dblp.org/search?q=", None),
        ("https://dblp.org/pid/90/1234", None),
        ("https://example.org/pers/hd/l/Lima:Ana", None),
    ],
)
def test_find_name(url, name):
    assert find_name(url) == name
