import pytest

from graphresearcher.agents.text.dates import read_date
from tests.support.documents import read_saved


def with_front_matter(fields):
    return read_saved("note.md", f"---\n{fields}\n---\n\nText.\n")


def test_front_matter_gives_the_metadata_and_is_no_text():
    page = with_front_matter(
        'Title: "A \\"tram\\": news"\nsource: Courier # daily\ntags:\n  - a\n'
        "url: https://a.example/x?utm_source=rss\npublished_at: 2024-05-02T23:30:00-05:00"
    )
    assert (page.title, page.publisher, page.text) == ('A "tram": news', "Courier", "Text.")
    assert (page.url, page.published) == ("https://a.example/x", "2024-05-02")


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ('""No way", he said"', '"No way", he said'),
        ("Trams: a history", "Trams: a history"),
        ("'It''s late'", "It's late"),
        (">-\n  Folded over\n  two lines", "Folded over two lines"),
        ("[Update] Trams", "[Update] Trams"),
        ("1984", "1984"),
        ("null", "note"),
    ],
)
def test_an_odd_or_broken_value_costs_no_other(written, title):
    page = with_front_matter(f"title: {written}\ndate: 2024-05-02")
    assert (page.title, page.published, page.text) == (title, "2024-05-02", "Text.")


@pytest.mark.parametrize(
    "text",
    [
        '+++\ntitle = "Tram"\n+++\nText.',
        "---\ntitle: Tram\n\nText.",
        "\n--- \ntitle: Tram\n...\nText.",
    ],
)
def test_other_fences(text):
    page = read_saved("a.md", text)
    assert (page.title, page.text) == ("Tram", "Text.")


def test_prose_between_ruled_lines_is_kept():
    assert "It was late." in read_saved("a.md", "---\nNote: It was late.\n\n---\nText.").text


@pytest.mark.parametrize("url", ["javascript:alert(1)", "file:///elsewhere.md", "/posts/1"])
def test_a_url_that_is_not_http_is_not_taken(url, tmp_path):
    assert with_front_matter(f"url: {url}").url == (tmp_path / "note.md").as_uri()


def test_a_source_that_is_an_address_is_the_url():
    page = with_front_matter("source: https://a.example/x")
    assert (page.url, page.publisher) == ("https://a.example/x", None)


def test_the_title_is_else_the_heading_or_the_name():
    assert read_saved("a.md", "# The *tram*\n\nText.").title == "The tram"
    assert read_saved("Field notes.md", "Text.").title == "Field notes"


def test_one_date_on_its_own_line_dates_a_document():
    assert read_saved("a.txt", "Memo\nDate: 2 May 2024\n\nText.").published == "2024-05-02"
    assert read_saved("a.txt", "It opened on 2 May 2024.").published is None
    assert read_saved("a.txt", "2 May 2024\n\nRain.\n\n3 May 2024\n\nSun.").published is None


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("2024", "2024"),
        ("2024-05", "2024-05"),
        ("2024/5/2", "2024-05-02"),
        ("20240502", "2024-05-02"),
        ("2024年5月2日", "2024-05-02"),
        ("Thu, 02 May 2024 10:00:00 GMT", "2024-05-02"),
        ("Sept. 2nd, 2024", "2024-09-02"),
        ("May 2024", "2024-05"),
        ("2.5.2024", "2024-05-02"),
        ("5/22/2024", "2024-05-22"),
        ("01/02/2024", "2024"),
        ("2024-02-30", None),
        ("true", None),
    ],
)
def test_dates(written, date):
    assert read_date(written) == date


def test_authors_and_doi_come_from_front_matter_or_the_top():
    page = with_front_matter("authors: [Ilse Varn, Arn Bel]\ndoi: https://doi.org/10.1234/x.")
    assert (page.authors, page.doi) == (("Ilse Varn", "Arn Bel"), "10.1234/x")
    page = read_saved("a.md", "By Ilse Varn\n\nA new study says that tea helps.\n\ndoi:10.1234/x")
    assert (page.authors, page.doi) == (("Ilse Varn",), None)


def test_a_revised_page_is_dated_by_its_revision():
    meta = "<meta property='article:{}_time' content='{}T09:00:00Z'>".format
    html = meta("published", "2009-03-04") + meta("modified", "2023-08-07") + "<p>Text."
    assert read_saved("a.html", html).published == "2023-08-07"
    assert read_saved("a.txt", "4 March 2009\n\nUpdated 7 August 2023").published == "2023-08-07"


@pytest.mark.parametrize("day", ["June 30, 2024", "June 30,2024"])
def test_a_filing_is_named_by_its_cover(day):
    cover = f"FORM 10-Q\n\nFor the period ended {day}\n\nWeir Corp.\n\n"
    page = read_saved("a.txt", cover + "(Exact name of registrant)")
    assert (page.title, page.publisher) == (
        "Weir Corp. Form 10-Q, period ended 2024-06-30",
        "Weir Corp.",
    )
