"""What a model is given to read."""

import pytest

from graphresearcher.agents.documents.page import Page
from graphresearcher.agents.meaning.plain import PlainMeaning
from graphresearcher.agents.search.base import SearchQuery
from graphresearcher.agents.search.ranking import query_terms, rank
from graphresearcher.agents.searcher.long_documents import ranked_within
from graphresearcher.agents.searcher.selection import select

FILLER = "\n\n".join(f"Loom {n} was oiled and swept in week {n % 50}." for n in range(1600))
SIGNED = "Signed for Orlen Mills Limited, on its annual report for 2023."
DEBT = "The debt stood at £9 million."


def test_function_words_are_no_terms_in_another_language():
    wanted = query_terms(SearchQuery("What was the cost of the dam?"), ["en", "es"])
    assert {"cost", "dam"} <= set(wanted) and not {"what", "the", "of"} & set(wanted)


def test_a_long_document_is_searched_without_the_words_that_name_it():
    title = "Orlen Mills Limited, annual report 2023"
    page = Page(url="file:///a", title=title, text=f"{DEBT}\n\n{FILLER}\n\n{SIGNED}")
    query = SearchQuery("What debt does the annual report of Orlen Mills Limited give for 2023?")
    found = rank([page], query, 5)
    assert found[0].text == SIGNED
    assert [one[0].text for one in ranked_within(PlainMeaning(), query, found, 5)] == [DEBT, DEBT]


@pytest.mark.parametrize(
    ("asked", "year"), [("", 2023), (" in 2022", 2022), (" in 2022 and 2023", 2023)]
)
def test_the_edition_that_is_asked_for_comes_first_or_else_the_latest(asked, year):
    pages = [
        Page(url=f"file:///{one}", title=f"Orlen, report {one}", text=f"{DEBT}\n\n{FILLER}")
        for one in (2022, 2023)
    ]
    query = SearchQuery(f"What was Orlen's debt{asked}?")
    first, *others = ranked_within(PlainMeaning(), query, rank(pages, query, 6), 6)[0]
    assert (first.page.url, first.text) == (f"file:///{year}", DEBT)
    assert any(one.text == DEBT and one.page != first.page for one in others)


def test_a_document_that_only_touches_on_the_subject_is_not_read_whole():
    page = Page(url="file:///a", text=f"{FILLER[:3000]}\n\n{DEBT}")
    shortlists = [[rank([page], SearchQuery("debt"), 1)]]
    whole, passing = (select(shortlists, {}, 9000, 0.1, in_passing=one) for one in ((), [page]))
    assert sum(map(len, whole)) > 50 and [p.text for g in passing for p in g] == [DEBT]
