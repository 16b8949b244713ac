from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyoxigraph import NamedNode

from graphresearcher.agents.text.urls import canonical_url

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)
PIECES = [
    *"/?#&=%.:@[]|{}^\\ \t!é中",
    "..",
    "%2e",
    "%2F",
    "%zz",
    "utm_a",
    "a",
    "80",
    "::1",
    "\ud800",
]
awkward = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12).map("".join)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        (" HTTPS://News.Example:443/A#top ", "https://news.example/A"),
        ("http://a.example", "http://a.example/"),
        ("http://a.example:443/", "http://a.example:443/"),
        ("https://me:secret@a.example./x/", "https://a.example/x/"),
        ("https://a.example/?b=2&utm_source=x&a=1&FBCLID=y", "https://a.example/?b=2&a=1"),
        ("https://a.example/?ref=main&source=3", "https://a.example/?ref=main&source=3"),
        ("https://a.example/a b|c/100%?q=[1]", "https://a.example/a%20b%7Cc/100%25?q=%5B1%5D"),
        ("https://a.example/%7ex/%c3%a9/é/a%2fb", "https://a.example/~x/%C3%A9/%C3%A9/a%2Fb"),
        ("https://a.example/x/../y/./z//w", "https://a.example/y/z//w"),
        ("https://straße.example/", "https://xn--strae-oqa.example/"),
        ("http://[2001:DB8:0::1]:8080/", "http://[2001:db8::1]:8080/"),
        ("https://a.example/#/story/7", "https://a.example/#/story/7"),
        ("https://a.example\\@b.example/", "https://a.example/@b.example/"),
    ],
)
def test_spelling(url, expected):
    assert canonical_url(url) == expected


@pytest.mark.parametrize(
    "url",
    ["", "a.example/x", "javascript:alert(1)", "file:///a", "ftp://a.example", "https://"]
    + ["https://a b.example", "http://a.example:port", "http://a.example:99999", "http://[x"],
)
def test_what_is_no_web_address(url):
    assert canonical_url(url) is None


@seeded
@given(st.sampled_from(["", "http://", "https://a.example", "https://a.example/"]), awkward)
def test_any_result_is_a_valid_iri_and_stays_as_it_is(start, rest):
    if url := canonical_url(start + rest):
        assert NamedNode(url).value == url
        assert canonical_url(url) == url


@seeded
@given(
    st.lists(st.text(min_size=1).filter(lambda name: name not in (".", "..")), max_size=3),
    st.lists(st.tuples(st.sampled_from(["id", "q", "page"]), st.text()), max_size=3),
)
def test_it_leads_to_the_same_page(segments, query):
    path = "/".join(quote(segment, safe="") for segment in segments)
    tracked = urlencode([("utm_medium", "mail"), *query])
    parts = urlsplit(canonical_url(f"https://a.example/{path}?{tracked}#part"))
    assert [unquote(segment) for segment in parts.path.split("/") if segment] == segments
    assert parse_qsl(parts.query, keep_blank_values=True) == query
