import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

from graphresearcher.agents.documents.files import Unreadable
from graphresearcher.agents.documents.formats import read_bytes
from graphresearcher.agents.documents.pdf import reader
from tests.support.documents import lines, pdf, read_saved

FIRST = (
    "The line cost €412 million in all, according to the final accounts that were put to the City "
    "Council in May. That is far more than anyone had planned, and the Mayor has said so."
)
SECOND = "It opened in September, more than a year after the date that had been promised."


def test_printed_lines_become_paragraphs_under_their_heading():
    page = [("Audit", 72, 750, 20), *textwrap.wrap(FIRST, 60), "", *textwrap.wrap(SECOND, 60)]
    read = read_saved("a.pdf", pdf(page, info={"Title": "Microsoft Word - a.docx"}))
    assert lines(read) == ["Audit", FIRST, SECOND]
    assert read.title == "Audit"


def test_a_sentence_runs_over_pages_and_their_running_heads():
    wrapped = textwrap.wrap(FIRST, 60)
    pages = [
        [("Annual report", 72, 800, 9), *body, (f"Auditor, page {number}", 72, 40, 9)]
        for number, body in enumerate([wrapped[:1], [], wrapped[1:]], 1)
    ]
    read = read_saved("a.pdf", pdf(*pages))
    assert read.text == FIRST
    assert read.page_starts == (0, FIRST.index(wrapped[1]), FIRST.index(wrapped[1]))


def test_a_hyphen_goes_only_from_a_word_that_was_broken():
    page = [
        "The committee met on a Monday, and the com-",
        "mittee heard from a well-known and very well-",
        "known engineer of the anti-",
        "Tram league.",
    ]
    assert read_saved("a.pdf", pdf(page)).text == (
        "The committee met on a Monday, and the committee heard from a well-known and very "
        "well-known engineer of the anti-Tram league."
    )


def test_table_rows_are_lines():
    rows = [("Track and all the stops", "181"), ("depot and the sidings", "47")]
    page = [
        (cell, 72 + 300 * column, 700 - 14 * row, 11)
        for row, cells in enumerate(rows)
        for column, cell in enumerate(cells)
    ]
    assert lines(read_saved("a.pdf", pdf(page))) == [f"| {a} | {b} |" for a, b in rows]


def test_a_footnote_mark_stays_out_of_a_figure():
    page = [("The total was 412", 72, 700, 11), ("1", 159, 704, 7)]
    assert read_saved("a.pdf", pdf(page)).text == "The total was 412¹"


def test_properties_give_metadata_but_not_the_day_of_printing():
    info = {"Title": "Audit", "URL": "https://a.example/a.pdf", "CreationDate": "D:20240502"}
    read = read_saved("a.pdf", pdf([SECOND], info=info))
    assert (read.title, read.url, read.published) == ("Audit", "https://a.example/a.pdf", None)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (pdf([], []), "no text"),
        (pdf([SECOND], encrypted=True), "password"),
        (pdf([SECOND])[:90], "damaged"),
    ],
    ids=["blank", "encrypted", "cut off"],
)
def test_an_unreadable_pdf_says_why(data, reason):
    with pytest.raises(Unreadable, match=reason):
        read_saved("a.pdf", data)


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr(reader, "MAX_PAGES", 1)
    with pytest.raises(Unreadable, match="2 pages, over the limit of 1"):
        read_saved("a.pdf", pdf([FIRST], [SECOND]))


def test_threads_can_read_side_by_side():
    texts = [f"This is file {number}." for number in range(40)]
    with ThreadPoolExecutor(8) as pool:
        pages = pool.map(lambda text: read_bytes(pdf([text]), "application/pdf", ""), texts)
        assert [page.text for page in pages] == texts
