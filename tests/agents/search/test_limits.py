from datetime import date, timedelta

import pytest

from graphresearcher.agents.search.limits import Limits, read_question
from graphresearcher.ontology.errors import UsageError


@pytest.mark.parametrize(
    ("site", "url", "within"),
    [
        ("reddit.com", "https://old.reddit.com/r/a", True),
        ("https://WWW.Reddit.com/", "https://reddit.com/", True),
        ("*.gov", "https://data.census.gov:8443/", True),
        ("bücher.example", "https://xn--bcher-kva.example/", True),
        ("reddit.com", "https://notreddit.com/", False),
        ("reddit.com", "https://reddit.com.other.example/reddit.com", False),
        ("reddit.com", "file:///notes/reddit.com", False),
    ],
)
def test_a_site_is_its_host_and_those_below(site, url, within):
    assert Limits.parse([site]).admits(url) == within
    assert Limits.parse(excluded_sites=[site]).admits(url) != within


@pytest.mark.parametrize(
    ("published", "within"),
    [
        *((one, True) for one in (None, "2024", "2024-05", "2024-05-02", "2025-02-28", "2025")),
        *((one, False) for one in ("2023", "2024-04", "2024-05-01", "2025-03-01", "2026")),
    ],
)
def test_a_date_is_kept_if_it_may_be_within(published, within):
    limits = Limits.parse(since="2024-05-02", until="2025-02")
    assert limits.admits("https://a.example/", published) == within
    assert (limits.first_day, limits.last_day) == ("2024-05-02", "2025-02-28")


def test_an_age_counts_back_from_today():
    assert Limits.parse(since="2w").since == str(date.today() - timedelta(14))


@pytest.mark.parametrize(
    "given",
    [
        *({"since": one} for one in ("", "yesterday", "2024-13", "2024-02-30", "2024 or so", "24")),
        *({"sites": [one]} for one in ("", "a.example,b.example", "a.example/news", "two words")),
        {"since": "2025", "until": "2024"},
        {"sites": ["old.a.example"], "excluded_sites": ["a.example"]},
    ],
)
def test_what_cannot_be_meant_is_refused(given):
    with pytest.raises(UsageError):
        Limits.parse(**given)


@pytest.mark.parametrize(
    ("question", "words", "limits"),
    [
        ("Is the building site: safe, on-site:yes?", None, Limits()),
        ("What is a site:?", None, Limits()),
        (
            "Who won site:A.example -site:b.a.example?",
            "Who won?",
            Limits(("a.example",), ("b.a.example",)),
        ),
        (
            "In <https://a.example/Varn_(town)?utm_source=x>, who won?",
            "In, who won?",
            Limits(pages=("https://a.example/Varn_(town)",)),
        ),
        (
            "Who won (doi:10.5555/AB(1)2)?",
            "Who won?",
            Limits(pages=("https://doi.org/10.5555/ab(1)2",)),
        ),
    ],
)
def test_operators_and_addresses_leave_the_question(question, words, limits):
    assert read_question(question) == (words or question, limits)
