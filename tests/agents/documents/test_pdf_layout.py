from io import BytesIO

import pypdfium2
import pytest

from graphresearcher.agents.documents.files import Unreadable
from graphresearcher.agents.documents.pdf import ocr
from graphresearcher.agents.documents.pdf.lines import Line, Piece, PrintedPage
from graphresearcher.agents.documents.pdf.paragraphs import reflow
from graphresearcher.agents.documents.pdf.title_page import title_page
from tests.support.documents import pdf, read_saved, said

needs_ocr = pytest.mark.skipif(not ocr.is_installed(), reason="needs the ocr extra")


def grid(*rows, top=700, columns=(72, 300, 380, 460), step=14):
    return [
        (cell, x, top - step * row, 11)
        for row, cells in enumerate(rows)
        for x, cell in zip(columns, cells, strict=False)
    ]


def test_an_unruled_table_with_a_spanning_header_and_a_wrapped_label():
    page = [("(in millions)", 72, 730, 11), ("Year to March,", 315, 714, 11)]
    page += grid(("", "2024", "2023"), ("Sales", "$ 910", "$ 850"), ("Losses on ships that were",))
    page += grid(("sold in the year", "(46)", "12"), top=658)
    assert said(read_saved("a.pdf", pdf(page)))[2:4] == [
        "Sales, Year to March, 2023: $850 million",
        "Losses on ships that were sold in the year, Year to March, 2024: -$46 million",
    ]


def test_rules_keep_a_wrapped_cell_in_its_row():
    page = grid(("Pool", "Keeper", "Fee"), ("North", "Ilse", "8"), ("Lido", "Varn"), step=16)
    page += grid(("Weir", "Arn Bel", "12"), ("Dock", "Cy Dorn", "3"), top=652, step=16)
    rules = b"".join(b"70 %d 400 0.5 re f\n" % height for height in (712, 696, 664, 648, 632))
    assert "North Lido, Ilse Varn, Fee: 8" in said(read_saved("a.pdf", pdf(page, drawn=rules)))


def test_boxed_cells_are_merged_where_a_rule_is_missing():
    page = grid(("Pool", "Swim", "Keeper"), ("", "Day", "Ilse"), ("Lido", "Night", "Arn"), step=20)
    boxes = [
        (70, 694, 20),
        (70, 654, 40),
        *((x, y, 20) for x in (295, 375) for y in (654, 674, 694)),
    ]
    drawn = b"".join(b"%d %d %d %d re S\n" % (x, y, 225 if x == 70 else 80, h) for x, y, h in boxes)
    assert "Lido, Day, Keeper: Ilse" in said(read_saved("a.pdf", pdf(page, drawn=drawn)))


def small_headers():
    return [("Year to March,", 315, 726, 8), ("2024", 300, 714, 8), ("2023", 380, 714, 8)]


def test_headers_in_small_type_reach_past_the_label_of_a_group():
    page = small_headers() + grid(("Fares:",), ("Ferry", "$410", "$380"), ("Tram", "95", "90"))
    assert said(read_saved("a.pdf", pdf(page)))[1] == "Fares, Ferry, Year to March, 2023: $380"


def test_a_heading_parts_a_table_from_the_line_above():
    page = [*small_headers(), ("Fares", 72, 698, 15)]
    page += grid(("Ferry", "$410", "$380"), ("Tram", "95", "90"), top=682)
    assert "Ferry: $380" in said(read_saved("a.pdf", pdf(page)))


@pytest.mark.parametrize(
    ("above", "statement"),
    [
        (small_headers(), "Ferry, Year to March, 2023: $380"),
        ([("The fares that the harbour board took in the last two years were", 72, 714, 11)], None),
        ([("2024", 300, 760, 8), ("2023", 380, 760, 8)], None),
    ],
)
def test_a_box_takes_the_headers_that_stand_directly_over_its_columns(above, statement):
    page = above + grid(("Ferry", "$410", "$380"), ("Tram", "95", "90"), top=696, step=20)
    boxes = ((x, y, 225 if x == 70 else 80) for x in (70, 295, 375) for y in (670, 690))
    drawn = b"".join(b"%d %d %d 20 re S\n" % box for box in boxes)
    assert (statement or "Ferry: $380") in said(read_saved("a.pdf", pdf(page, drawn=drawn)))


def test_a_table_keeps_its_headers_on_the_next_page():
    first = grid(("Pool", "2024", "2023"), ("Lido", "8", "7"), ("Weir", "9", "6"))
    read = read_saved("a.pdf", pdf(first, grid(("Dock", "3", "2"), ("Mere", "5", "4"))))
    assert said(read)[-1] == "Mere, 2023: 4"
    assert read.text.index("Dock") > read.page_starts[1] > read.text.index("Weir")


def test_columns_drawn_row_by_row_are_read_one_after_the_other():
    left = (
        "The lock gates were replaced in",
        "the autumn at a cost of",
        "€90,000 to the canal trust.",
    )
    right = (
        "A new towpath was laid beside",
        "the basin for €15,000, which",
        "the parish paid in full.",
    )
    page = grid(*zip(left, right, strict=True), columns=(72, 250))
    assert said(read_saved("a.pdf", pdf(page))) == [" ".join(left), " ".join(right)]


def test_a_sentence_runs_past_a_footnote_to_a_page_that_begins_with_its_figure():
    first = ["The trust met in May, and it heard a long report on the state of the canal."]
    first += ["By then the number of boats had risen to", ("1 Not counting canoes.", 72, 100, 8)]
    read = read_saved("a.pdf", pdf(first, ["1,870 in all."]))
    assert "By then the number of boats had risen to 1,870 in all." in said(read)
    assert read.text.index("canoes") < read.page_starts[1]


def test_mirrored_right_to_left_lines_are_joined():

    texts = ("הספרייה העירונית החדשה נפתחה בחודש מאי", "ויש בה אלף ספרים.")
    lines = [
        Line(pieces=(Piece(text, -500, -500 + 6 * len(text)),), bottom=700 - 14 * row, size=12)
        for row, text in enumerate(texts)
    ]
    assert [part.text for part in reflow([PrintedPage(lines)], paged=False)] == [" ".join(texts)]


def test_values_typed_into_a_form_follow_their_labels():
    page = [("Berth fee:", 72, 700, 11), ("Moored all year", 90, 660, 11), ("Insured", 90, 640, 11)]
    box = b"/FT /Btn /T (%s) /V /%s /AS /%s /AP << /N << /Yes 3 0 R >> >> /Rect [72 %d 84 %d]"
    fields = [
        b"/FT /Tx /T (fee) /V (EUR 640) /Rect [200 695 400 713]",
        box % (b"a", b"Off", b"Off", 658, 670),
        box % (b"b", b"Yes", b"Yes", 638, 650),
    ]
    assert said(read_saved("a.pdf", pdf(page, fields=fields))) == [
        "Berth fee: EUR 640",
        "☒ Insured",
    ]


def test_a_paper_gives_its_title_authors_and_doi():
    page = [("Tea and gout", 72, 780, 18), ("Ilse Varn, Arn van Bel and Cy Dorn", 72, 755, 12)]
    page += ["doi:10.1234/tea.5", "", "Abstract", "", "We gave tea in 2023.", "It did nothing."]
    info = {"Title": "0001234-24-000007", "CreationDate": "D:20240202"}
    read = read_saved("a.pdf", pdf(page, info=info))
    assert (read.title, read.doi, read.published) == ("Tea and gout", "10.1234/tea.5", "2024-02-02")
    assert read.authors == ("Ilse Varn", "Arn van Bel", "Cy Dorn")


def test_a_section_heading_is_no_title():
    page = [("1 Introduction", 72, 750, 16), "It rained.", "Then it stopped."]
    assert read_saved("Rain.pdf", pdf(page)).title == "Rain"


def scan(kind):
    page = pypdfium2.PdfDocument(pdf([("The weir was rebuilt in 1931.", 72, 790, 14)]))[0]
    saved = BytesIO()
    page.render(scale=2, crop=(40, 740, 250, 20)).to_pil().save(saved, kind)
    return saved.getvalue()


def mixed():
    both, saved = pypdfium2.PdfDocument(pdf(["It was typed."])), BytesIO()
    both.import_pages(pypdfium2.PdfDocument(scan("PDF")))
    both.save(saved)
    return saved.getvalue()


@needs_ocr
def test_a_scanned_page_is_read_and_marked(monkeypatch):
    monkeypatch.setattr(ocr, "LONGEST_SIDE", 700)
    read = read_saved("a.pdf", mixed())
    assert said(read) == ["It was typed.", "The weir was rebuilt in 1931."]
    assert [read.layout.place_at(start).ocr for start in read.page_starts] == [False, True]
    assert read_saved("a.png", scan("PNG")).layout.place_at(0).ocr


def test_without_ocr_scanned_pages_are_counted(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    (note,) = read_saved("a.pdf", mixed()).unread
    assert "1 scanned page" in note and "graphresearcher[ocr]" in note
    with pytest.raises(Unreadable, match=r"graphresearcher\[ocr\]"):
        read_saved("a.png", scan("PNG"))


def test_a_first_page_may_be_one_right_to_left_line():
    line = Line(pieces=(Piece("דוח שנתי מלא", -500, -420),), bottom=700, size=11)
    assert title_page([line]).title is None
