import pytest

from graphresearcher.agents.documents.passages import asserts_nothing, passages_of
from tests.support.documents import WORD, docx, pdf, raw_docx, read_saved, said

NOTICE = "We use cookies to improve your visit. By continuing you accept our cookie policy."


def test_a_reference_list_ends_at_the_next_section():
    text = (
        "## References\n\n1. Arn B. Tea cures gout. J Tea. 2011.\n\n## Annex\n\nIn 2012 it rained."
    )
    page = read_saved("a.md", text)
    assert said(page) == ["References", "Annex", "In 2012 it rained."]
    assert "Tea cures gout" in page.text


def test_sources_are_references_only_as_a_list_of_citations():
    assert said(read_saved("a.md", "## Sources\n\n- Arn B. Tea cures gout. 2011.")) == ["Sources"]
    assert "We polled 40 in 2011." in said(
        read_saved("a.md", "## Sources\n\nWe polled 40 in 2011.")
    )


def test_a_reference_list_in_a_pdf():
    lines = ["Gout was unchanged.", "", "References", "", "[1] Arn B. Tea cures gout. 2011."]
    assert said(read_saved("a.pdf", pdf(lines))) == ["Gout was unchanged.", "References"]


def test_a_contents_page_is_no_evidence():
    text = "Contents\n\nWhy the dam failed 3\n\nCosts . . . . . . 9\n\nThe dam held in 1998."
    assert said(read_saved("a.txt", text)) == ["The dam held in 1998."]


@pytest.mark.parametrize(
    ("written", "asserted"),
    [
        ("☐ The roof leaks.", []),
        ("Insured? ☐ Yes ☒ No", ["Insured?", "☒ No"]),
        ("Insured? Yes ☐ No ☒", ["Insured?", "No ☒"]),
        ("Insured? Yes ☒ No ☐", ["Insured?", "Yes ☒"]),
    ],
)
def test_only_ticked_options_are_asserted(written, asserted):
    assert " ".join(said(read_saved("a.docx", docx(written)))) == " ".join(asserted)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.md", "- [ ] The fee is 90.\n- [x] The fee is ~~90~~ 75."),
        ("a.html", "<p><input type=checkbox>The fee is 90.<p>The fee is <s>90</s> 75."),
        ("a.rtf", r"{\rtf1 The fee is {\strike 90 }75.\par}"),
        (
            "a.docx",
            raw_docx(
                "<p><r><t>The fee is </t></r><r><rPr><strike/></rPr>"
                "<t>90 </t></r><r><t>75.</t></r></p>"
            ),
        ),
        ("a.pdf", pdf(["The fee is 90 75."], drawn=b"124 723 13 0.6 re f\n")),
    ],
    ids=lambda value: value if str(value).startswith("a.") else "",
)
def test_struck_and_unticked_text_is_left_out(name, data):
    assert said(read_saved(name, data)) == ["The fee is 75."]


def test_a_cookie_notice_is_no_evidence():
    assert asserts_nothing(read_saved("a.md", NOTICE))
    story = "Regulators fined the firm because its site set cookies without consent."
    assert said(read_saved("a.md", f"{NOTICE}\n\n{story}")) == [story]


def test_word_comments_headers_and_clause_numbers_are_read():
    def paragraph(text, level=None):
        number = "" if level is None else f"<numPr><ilvl val='{level}'/><numId val='1'/></numPr>"
        return f"<p><pPr>{number}</pPr><r><t>{text}</t></r></p>"

    levels = (
        "<lvl ilvl='0'><start val='4'/><lvlText val='%1.'/></lvl>"
        "<lvl ilvl='1'><numFmt val='lowerLetter'/><lvlText val='%1(%2)'/></lvl>"
    )
    parts = {
        "word/numbering.xml": f"<n xmlns='{WORD}'><abstractNum abstractNumId='0'>{levels}"
        "</abstractNum><num numId='1'><abstractNumId val='0'/></num></n>",
        "word/comments.xml": f"<c><comment author='Ilse'>{paragraph('Too dear.')}</comment></c>",
        "word/header1.xml": f"<hdr>{paragraph('Valid from May.')}{paragraph('Page 1 of 2')}</hdr>",
    }
    body = "".join(
        map(paragraph, ("No pets.", "Not cats.", "Not dogs.", "No fires."), (0, 1, 1, 0))
    )
    assert said(read_saved("a.docx", raw_docx(body, parts))) == [
        *("4. No pets.", "4(a) Not cats.", "4(b) Not dogs.", "5. No fires."),
        *("Comment by Ilse: Too dear.", "Valid from May."),
    ]


def test_a_passage_knows_its_file_and_the_headings_above_it():
    page = read_saved("Ilse Varn.md", "# Staff\n\n## Leave\n\nTen days.\n\n## Pay\n\nIt is €40.")
    assert passages_of(page)[-1].context == "Ilse Varn > Staff > Pay"
