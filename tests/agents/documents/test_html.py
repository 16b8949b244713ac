import pytest

from graphresearcher.agents.documents.files import Unreadable
from tests.support.documents import lines, read_saved

PARAGRAPHS = [
    f"In the {nth} year the café by the tram stop served many more people than its owner had "
    "expected, and she hired another cook to keep up with them all."
    for nth in ("first", "second", "third")
]
ARTICLE = "".join(f"<p>{text}</p>".replace(" and ", "\n  and ") for text in PARAGRAPHS)


def page(body=ARTICLE, head=""):
    return (
        f"<html><head>{head}</head><body><nav><a href='/'>Home</a></nav><article>{body}</article>"
        "<script>track()</script><footer>© 2019 Courier</footer></body></html>"
    )


def test_the_article_and_its_metadata_are_read():
    head = (
        "<title>Tram opens</title><link rel='canonical' href='https://a.example/x?gclid=1'>"
        "<meta property='og:site_name' content='Courier'>"
        "<meta property='article:published_time' content='2024-05-02T09:00:00Z'>"
    )
    read = read_saved("a.html", page(head=head))
    assert lines(read) == PARAGRAPHS
    assert (read.title, read.url) == ("Tram opens", "https://a.example/x")
    assert (read.publisher, read.published) == ("Courier", "2024-05-02")


def test_a_copyright_year_is_no_date_and_a_home_page_no_address():
    read = read_saved("a.html", page(head="<link rel='canonical' href='https://a.example/'>"))
    assert read.published is None
    assert read.url.startswith("file:")


def test_a_short_page_keeps_its_sentences_whole():
    body = "<p>It opened <span>in</span>\n<b>May</b>.</p><ul><li>One</li><li>Two</li></ul>"
    assert lines(read_saved("a.htm", page(body))) == ["It opened in May.", "One", "Two"]
    assert read_saved("a.htm", "<p>Only this.").text == "Only this."


def test_a_document_without_menus_is_read_whole():
    source = f"<h1>Budget</h1>{ARTICLE}<div class='related'><ul><li>Last</li></ul></div>"
    assert lines(read_saved("a.html", source)) == ["Budget", *PARAGRAPHS, "Last"]


def test_rows_are_lines_and_footnote_marks_stay_out_of_figures():
    table = "<table><tr><th>Item</th><th>Cost</th></tr>"
    table += "<tr><td>Depot</td><td>47<sup>1</sup></td></tr></table>"
    assert lines(read_saved("a.html", page(ARTICLE + table)))[-2:] == [
        "| Item | Cost |",
        "| Depot | 47¹ |",
    ]


def test_a_table_that_lays_out_the_page_is_no_row():
    body = f"<table><tr><td>{'<br><br><br>'.join(PARAGRAPHS)}</td></tr></table>"
    assert lines(read_saved("a.html", f"<body><nav>Home</nav>{body}</body>")) == PARAGRAPHS


def test_a_pointer_to_another_story_is_dropped():
    pointer = "<p>Read more: <a href='/b'>Ferry costs double in a year.</a></p>"
    assert lines(read_saved("a.html", page(ARTICLE + pointer))) == PARAGRAPHS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_the_declared_encoding_need_not_be_right(encoding):
    source = '<?xml version="1.0" encoding="iso-8859-1"?>' + page()
    assert lines(read_saved("a.html", source.encode(encoding))) == PARAGRAPHS


def test_entities_cannot_bring_in_control_characters():
    assert read_saved("a.html", "<p>a&#x202e;b <b>&#27;</b>c</p>").text == "ab c"


@pytest.mark.parametrize(
    ("source", "reason"),
    [(page(""), "print it to PDF"), ("<!-- -->", "no text"), ("<div>" * 5000 + "x", "too deeply")],
    ids=["scripted", "empty", "nested"],
)
def test_a_page_without_readable_text_is_refused(source, reason):
    with pytest.raises(Unreadable, match=reason):
        read_saved("a.html", source)
