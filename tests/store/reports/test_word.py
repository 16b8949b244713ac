import io

import docx

from graphresearcher.store.reports import render
from tests.support.reports import COST, LATE, MARKUP, bridge, everywhere, labels


def opened(graph):
    return docx.Document(io.BytesIO(render(graph, "docx")))


def styled(document, style):
    return [one.text for one in document.paragraphs if one.style.name == style]


def addresses(document):
    return {one.target_ref for one in document.part.rels.values() if one.is_external}


def test_headings_lists_quotes_and_tables_are_real(graph):
    bridge(graph)
    document = opened(graph)
    assert styled(document, "Title") == [document.core_properties.title]
    assert styled(document, "Heading 1") == [
        "Answer",
        "Where sources disagree",
        "References",
        "Appendix: quotes",
    ]
    assert styled(document, "Heading 2") == ["The cost"]
    assert styled(document, "List Bullet") == ["€41 million", "€36 million"]
    assert styled(document, "Quote")[0] == f"“{COST}”"
    assert [[cell.text for cell in row.cells] for row in document.tables[0].rows] == [
        ["Item", "Until", "Note"],
        ["Toll", "", "Still charged\xa0[1c]†"],
    ]
    assert document.element.xpath("//w:tr[1]//w:tblHeader")
    item, _, note = (column.width for column in document.tables[0].columns)
    assert item < note


def test_a_citation_leads_to_its_quote_and_that_to_the_passage(graph):
    bridge(graph)
    document = opened(graph)
    names = document.element.xpath("//w:bookmarkStart/@w:name")
    assert len(names) == len(set(names))
    assert set(document.element.xpath("//w:hyperlink/@w:anchor")) <= set(names)
    [anchor] = document.element.xpath("//w:hyperlink[.='[1b]']/@w:anchor")
    [target] = document.element.xpath(f"//w:p[w:bookmarkStart/@w:name='{anchor}']")
    assert LATE in target.text
    assert "https://audit.example/bridge.pdf#page=2" in addresses(document)


def test_the_numbering_is_the_same_in_all_formats(graph):
    bridge(graph)
    formats = (render(graph, one) for one in ("md", "html", "docx"))
    assert labels(*formats) == [["[1a]", "[1b]", "[1c]", "[1a]", "[2]"]] * 3


def test_source_text_stays_text(graph):
    everywhere(graph, MARKUP * 2, url="javascript:alert(1)")
    document = opened(graph)
    assert styled(document, "Title") == [MARKUP * 2]
    assert not addresses(document)


def test_characters_that_xml_forbids_do_not_break_it(graph):
    everywhere(graph, "Plain", url="file:///a%00%1B%EF%BF%BF.md")
    graph.update_node(graph.requests()[0].id, question="a\x00\x08\ufffeb", language="x\x01")
    assert styled(opened(graph), "Title") == ["ab"]
