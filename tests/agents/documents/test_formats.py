from email.message import EmailMessage

import pytest
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from graphresearcher.agents.documents.files import Unreadable
from graphresearcher.agents.documents.formats import FORMATS, read_bytes
from graphresearcher.agents.documents.office import archives
from graphresearcher.agents.documents.passages import passages_of
from tests.support.documents import pdf, read_saved, said, saved_bytes, zipped

ZIPPED = ["docx", "xlsx", "pptx", "odt", "ods", "epub"]


def placed(page):
    return {one.text: page.layout.place_at(one.start).name for one in passages_of(page)}


def message(subject, text):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Ilse Värn <ilse@a.example>", subject
    mail["Date"] = "Thu, 02 May 2024 10:00:00 +0200"
    mail.set_content(text, charset="iso-8859-1")
    return mail


def test_slides_with_a_table_a_chart_and_notes():
    deck = Presentation()
    deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = "Pools"
    slide = deck.slides.add_slide(deck.slide_layouts[6])
    grid = slide.shapes.add_table(2, 2, 0, 0, 99, 99).table
    for cell, text in zip(grid.iter_cells(), ("Pool", "Fee", "Lido", "€8"), strict=True):
        cell.text = text
    data = CategoryChartData(number_format="0%")
    data.categories = ["May"]
    data.add_series("Full", [0.4])
    slide.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 200, 99, 99, data)
    slide.notes_slide.notes_text_frame.text = "Fees rise in June."
    assert placed(read_saved("a.pptx", saved_bytes(deck))) == {
        "Pools": "slide 1",
        **dict.fromkeys(("Lido, Fee: €8", "May, Full: 40%", "Fees rise in June."), "slide 2"),
    }


def test_a_message_with_attachments():
    mail = message("Fees", "The café is shut.")
    mail.add_attachment(pdf(["One."], ["Two."]), "application", "octet-stream", filename="a.pdf")
    mail.add_attachment(b"Pool,Fee\nLido,8\n", "application", "vnd.ms-excel", filename="b.csv")
    mail.add_attachment(b"x", "application", "zip", filename="c.zip")
    mail.add_attachment(message("Older", "It was open."))
    page = read_saved("a.eml", bytes(mail))
    assert (page.title, page.authors, page.published) == ("Fees", ("Ilse Värn",), "2024-05-02")
    assert placed(page).items() >= {
        ("The café is shut.", ""),
        ("Two.", "attachment a.pdf, p. 2"),
        ("Lido, Fee: 8", "attachment b.csv"),
        ("It was open.", "attachment forwarded message"),
    }
    assert [reason[:28] for reason in page.unread] == ["attachment c.zip: .zip files"]


def test_a_mailbox_names_each_message_and_has_no_date_of_its_own():
    mails = (message("One", "It rained."), message("Two", ">From then on it was dry."))
    page = read_saved(
        "Inbox.mbox", b"".join(b"From a Thu May 2 10:00 2024\n%s\n" % m for m in mails)
    )
    assert placed(page)["From then on it was dry."] == "message 2"
    assert (page.title, page.published) == ("Inbox", None)


def book(**more):
    package = (
        "<package><metadata><title>Weirs</title><creator>Ilse Varn</creator><date>1931</date>"
        "</metadata><manifest><item id='a' href='a%20b.html' media-type='application/xhtml+xml'/>"
        "</manifest><spine><itemref idref='a'/></spine></package>"
    )
    parts = {
        "META-INF/container.xml": "<c><rootfile full-path='x/p.opf'/></c>",
        "x/p.opf": package,
        "x/a b.html": "<h1>Floods</h1><p>The weir held.</p>",
    }
    return zipped(parts | more)


def test_an_ebook():
    page = read_saved("a.epub", book())
    assert (page.title, page.authors, page.published) == ("Weirs", ("Ilse Varn",), "1931")
    assert placed(page)["The weir held."] == "Floods"


def test_odt():
    styles = (
        "<style name='S'><text-properties text-line-through-style='solid'/></style><list-style "
        "name='L'><list-level-style-number num-format='1' num-suffix='.'/></list-style>"
    )
    cells = f"<table-row>{'<table-cell><p>{}</p></table-cell>' * 2}</table-row>"
    body = (
        "<h>Pools</h><list style-name='L'><list-item><p>It is<s/><span style-name='S'>shut</span>"
        "open.<note><note-citation>1</note-citation><note-body><p>In May.</p></note-body></note>"
        f"</p></list-item></list>"
        f"<table>{cells.format('Pool', 'Fee')}{cells.format('Lido', 8)}</table>"
    )
    page = read_saved(
        "a.odt", zipped({"content.xml": f"<d>{styles}<body><text>{body}</text></body></d>"})
    )
    assert said(page) == ["Pools", "1. It is open.", "Lido, Fee: 8", "In May."]


def test_rtf():
    rows = r"\trowd Pool\cell Fee\cell\row\trowd Lido\cell \'808\cell\row"
    page = read_saved("a.rtf", rf"{{\rtf1\ansi\ansicpg1252 The caf\'e9 is shut.\par{rows}}}")
    assert said(page) == ["The café is shut.", "Lido, Fee: €8"]


@pytest.mark.parametrize("suffix", [one.suffixes.split()[0] for one in FORMATS])
def test_a_corrupt_file_of_any_format_is_refused_with_a_reason(suffix):
    with pytest.raises(Unreadable, match="damaged|extension is right|OCR"):
        read_saved(f"a{suffix}", book()[:200] + bytes(300))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + bytes(500)),
        ("a.odt", zipped({"META-INF/manifest.xml": "<m><encryption-data/></m>"})),
        (
            "a.epub",
            book(**{"META-INF/encryption.xml": "<e><CipherReference URI='x/a b.html'/></e>"}),
        ),
        ("a.eml", b"Subject: A\nContent-Type: application/pkcs7-mime\n\nAAAA"),
    ],
    ids=range(4),
)
def test_an_encrypted_file_says_so(name, data):
    with pytest.raises(Unreadable, match="encrypted"):
        read_saved(name, data)


@pytest.mark.parametrize("suffix", ZIPPED)
def test_the_unpacked_size_is_limited(suffix, monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(Unreadable, match="unpacked size is 2.0 MB, over the limit of 1 MB"):
        read_saved(f"a.{suffix}", zipped({"a.png": " " * 2_000_000}))


def test_a_web_page_keeps_its_address_and_links():
    html = b"<link rel=canonical href='https://b.example/y'><p>See <a href='../s'>the study</a>."
    page = read_bytes(html, "text/html; charset=utf-8", "https://a.example/news/x")
    assert page.url == "https://a.example/news/x"
    assert [(page.text[a:b], url) for a, b, url in page.links] == [
        ("the study", "https://a.example/s")
    ]
