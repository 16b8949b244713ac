import pytest

from graphresearcher.agents.documents.files import Unreadable
from tests.support.documents import WORD, docx, lines, raw_docx, read_saved


def test_paragraphs_and_tables_come_in_order():
    data = docx("Before.", [["Item", "Cost"], ["Depot\nand yard", "47"]], "After.", title="Memo")
    read = read_saved("a.docx", data)
    assert lines(read) == ["Before.", "| Item | Cost |", "| Depot and yard | 47 |", "After."]
    assert (read.title, read.published) == ("Memo", None)


def test_it_reads_as_word_shows_it_with_changes_accepted():
    body = (
        "<sdt><sdtContent><p><r><t>It cost </t></r><del><r><delText>365</delText></r></del>"
        "<ins><r><t>412</t></r></ins><r><rPr><vertAlign val='superscript'/></rPr><t>1</t></r>"
        "<r><rPr><vanish/></rPr><t>hidden</t></r><r><instrText>PAGE</instrText></r>"
        "<hyperlink><r><t> in all.</t></r></hyperlink></p></sdtContent></sdt>"
    )
    notes = (
        f"<footnotes xmlns='{WORD}'><footnote><p><r><t>A note.</t></r></p></footnote></footnotes>"
    )
    read = read_saved("a.docx", raw_docx(body, {"word/footnotes.xml": notes}))
    assert lines(read) == ["It cost 412¹ in all.", "A note."]


def test_a_title_paragraph_and_custom_properties_give_metadata():
    body = "<p><pPr><pStyle val='Title'/></pPr><r><t>Minutes</t></r></p>"
    custom = (
        "<Properties><property name='Publisher'><lpwstr>Council</lpwstr></property></Properties>"
    )
    read = read_saved("a.docx", raw_docx(body, {"docProps/custom.xml": custom}))
    assert (read.title, read.publisher) == ("Minutes", "Council")


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"\xd0\xcf\x11\xe0" + bytes(500), "password"),
        (raw_docx("<p/>")[:60], "damaged"),
        (raw_docx("<p>"), "damaged"),
        (raw_docx("<p>" * 5000 + "</p>" * 5000), "damaged"),
        (raw_docx("<p/>"), "no text"),
    ],
    ids=["encrypted", "cut off", "bad XML", "nested", "empty"],
)
def test_an_unreadable_docx_says_why(data, reason):
    with pytest.raises(Unreadable, match=reason):
        read_saved("a.docx", data)
