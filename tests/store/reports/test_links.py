import pytest

from graphresearcher.store.reports.links import address, passage_link, source_link
from graphresearcher.store.views.records import Quote

PAGE = "https://a.example/x"


@pytest.mark.parametrize(
    ("url", "text", "page", "fragment"),
    [
        (PAGE, "A half-day, & more", None, "#:~:text=A%20half%2Dday%2C%20%26%20more"),
        (PAGE, "a b c d e f g h i j k", None, "#:~:text=a%20b%20c%20d%20e,g%20h%20i%20j%20k"),
        (PAGE, "Head\nrow | cell", None, "#:~:text=Head,cell"),
        (f"{PAGE}#/route", "a", None, ":~:text=a"),
        (f"{PAGE}.pdf", "a", 7, "#page=7"),
    ],
)
def test_a_link_opens_the_passage(url, text, page, fragment):
    assert passage_link(Quote(id="", text=text, url=url, page=page)) == url + fragment


@pytest.mark.parametrize(
    "url", ["javascript:alert(1)", "data:text/html,x", "file://host/share", "file:///docs/a.md", ""]
)
def test_only_web_pages_are_linked(url):
    assert source_link(url) is None
    assert passage_link(Quote(id="", text="a", url=url)) is None


def test_a_link_holds_nothing_that_could_end_it():
    assert source_link('https://a.example/a b>"c') == "https://a.example/a%20b%3E%22c"


def test_an_address_shows_its_letters_but_nothing_that_could_disguise_it():
    assert address(f"{PAGE}/%E6%8A%A5%2F/%E2%80%AE/%FF") == f"{PAGE}/报%2F/%E2%80%AE/%FF"


def test_the_app_shows_a_file_by_its_path():
    assert address("file:///docs/caf%C3%A9%20notes%00.md") == "/docs/café notes.md"
    assert address("file:///C:/docs/a.md") == "C:/docs/a.md"
