import io
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawlers import safe_xml
from crawlers.errors import SourceError
from tests.servers.loopback import Response, serve


def parsed(xml):
    return ["".join(item.itertext()) for item in safe_xml.parse(xml).iter("i")]


def streamed(xml):
    return ["".join(item.itertext()) for item in safe_xml.stream(io.BytesIO(xml.encode()), ["i"])]


both = pytest.mark.parametrize("read", [parsed, streamed])


@both
@pytest.mark.parametrize("doctype", ["", '<!DOCTYPE d SYSTEM "dblp-2023-06-28.dtd">'])
def test_named_entities_need_no_dtd(read, doctype):
    xml = f"{doctype}<d><i>M&uuml;ller &amp; S&aacute; &lt; &#231; &unheard;</i></d>"
    assert read(xml) == ["Müller & Sá < ç &unheard;"]


@pytest.mark.parametrize("name", ["é", "a:b", "long" * 20])
def test_an_unknown_entity_stays_text(name):
    root = safe_xml.parse(f'<!DOCTYPE d SYSTEM "d.dtd"><d>&{name};</d>')
    assert (root.text, len(root)) == (f"&{name};", 0)


@pytest.mark.parametrize("charset", ["ISO-8859-1", "UTF-16", "nonsense"])
def test_decoded_text_ignores_its_declaration(charset):
    assert parsed(f'\ufeff\n<?xml version="1.0" encoding="{charset}"?><i>ação</i>') == ["ação"]


def test_a_stream_follows_its_declaration():
    data = '<?xml version="1.0" encoding="ISO-8859-1"?><d><i>ação</i></d>'.encode("latin-1")
    assert [item.text for item in safe_xml.stream(io.BytesIO(data), ["i"])] == ["ação"]


@pytest.mark.parametrize("size", range(1, 9))
def test_an_entity_may_span_two_reads(monkeypatch, size):
    monkeypatch.setattr(safe_xml, "_CHUNK", size)
    assert streamed("<d><i>&Ouml;&szlig;&amp;</i><i>&eacute;</i></d>") == ["Öß&", "é"]


@both
def test_no_file_or_address_is_read(read, tmp_path):
    dtd = '<!ENTITY x "leaked">'
    (tmp_path / "own.dtd").write_text(dtd)
    with serve(Response(dtd), "DBLP") as server:
        for place in ((tmp_path / "own.dtd").as_uri(), server.url):
            assert read(f'<!DOCTYPE d SYSTEM "{place}"><d><i>&x;</i></d>') == ["&x;"]
            for subset in (f'<!ENTITY x SYSTEM "{place}">', f'<!ENTITY % p SYSTEM "{place}"> %p;'):
                with pytest.raises(SourceError, match="declares entities"):
                    read(f"<!DOCTYPE d [{subset}]><d><i>&x;</i></d>")
    assert server.requests == []


@both
@pytest.mark.parametrize("name", ["e", "é"])
def test_an_entity_bomb_is_refused(read, name):
    levels = "".join(f'<!ENTITY {name}{n + 1} "{f"&{name}{n};" * 10}">' for n in range(12))
    with pytest.raises(SourceError, match="entit"):
        read(f'<!DOCTYPE d [<!ENTITY {name}0 "ha">{levels}]><d><i a="&{name}12;"/></d>')


@both
def test_deep_nesting_is_refused(read):
    with pytest.raises(SourceError, match="nested over 256"):
        read("<a>" * 100_000)


@both
@pytest.mark.parametrize(
    ("xml", "line"),
    [("<d>\n<i>a</i>\n<i>b", 3), ("<d>\n<i></b></d>", 2), ("<d>\n<i>&uu", 2), ("", 1)],
)
def test_malformed_xml_names_its_line(read, xml, line):
    with pytest.raises(SourceError, match=f"malformed or cut off at line {line} "):
        read(xml)


def test_a_stream_drops_what_it_has_passed():
    xml = b"<d>" + b"<g><other/><i>text</i></g>" * 30_000 + b"</d>"
    items = safe_xml.stream(io.BytesIO(xml), ["i"])
    sizes = [len(item.getroottree().getroot()) for n, item in enumerate(items) if n % 100 == 0]
    assert len(sizes) == 300
    assert max(sizes) < 3_000


def test_an_endless_record_is_refused(monkeypatch):
    monkeypatch.setattr(safe_xml, "MAX_STREAMED_RECORD", 2**20)
    with pytest.raises(SourceError, match="record over 1 MB"):
        streamed("<d><i>" + "<x>filler</x>" * 100_000 + "</i></d>")


PIECES = ["<d>", "</d>", "<i>", "</i>", "&", "&uuml;", "&#0;", "<![CDATA[", "]]>", "<!--", "\0"]
PIECES += ['<?xml version="1.0" encoding="x"?>', "<!DOCTYPE d [", "]>", "<a:b>", "é"]


@both
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=10).map("".join))
def test_any_text_gives_elements_or_a_source_error(read, xml):
    with suppress(SourceError):
        assert len(read(xml)) <= xml.count("<i")
