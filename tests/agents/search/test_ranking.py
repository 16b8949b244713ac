"""Which sentences a query brings to the top."""

import pytest

from graphresearcher.agents.search.base import SearchQuery
from graphresearcher.agents.search.ranking import closest_pages, rank
from tests.support.searching import page


def best(pages, query):
    return rank(pages, SearchQuery(query), 10)[0]


@pytest.mark.parametrize(
    ("query", "answer", "other"),
    [
        ("Who took the money?", "Ida Lund has taken the money.", "Ida Lund counts the money."),
        ("Zurich cafe", "A café in Zürich closed.", "A bakery in Bern closed."),
    ],
)
def test_the_sentence_that_answers_comes_first(query, answer, other):
    assert best([page(other), page(answer)], query).text == answer


def test_a_cited_publisher_and_day_choose_among_like_sentences():
    pages = [
        page("The dam leaks badly.", "a", publisher="River Post", published="2023-03-01"),
        page("The dam leaks a lot.", "b", publisher="Hill Times", published="2023-03-01"),
        page("The dam leaks again.", "c", publisher="Hill Times", published="2023-04-09"),
    ]
    assert best(pages, "What did River Post report on the dam?").page is pages[0]
    assert best(pages, "What did Hill Times report on the dam on April 9, 2023?").page is pages[2]


def test_a_sentence_is_helped_by_what_its_page_says_elsewhere():
    pages = [
        page("Vestby has a school.\nThe roof was repaired in spring.", "a"),
        page("Nordvik has a school.\nThe roof was repaired in autumn.", "b"),
    ]
    found = rank(pages, SearchQuery("Which roof was repaired?", "Nordvik"), 9)
    assert "autumn" in next(one.text for one in found if "roof" in one.text)


def test_each_of_a_few_pages_is_heard():
    talkative = page(" ".join(f"The dam cost €{n} million in phase {n}." for n in range(40)))
    quiet = page("Critics put the bill at €70 million.")
    assert {one.page for one in rank([talkative, quiet], SearchQuery("dam cost"), 6)} == {
        talkative,
        quiet,
    }


@pytest.mark.parametrize("query", ["", "the of and", "?!", "zeppelin"])
def test_a_query_that_matches_nothing_finds_nothing(query):
    assert rank([page("The dam opened. " * 11), page("", "empty")], SearchQuery(query), 10) == []


def test_words_without_spaces_match_in_any_order():
    assert best([page("农业靠技术，技术靠数字。")], "数字技术农业").score > 0.9


def test_of_many_pages_those_on_the_subject_are_ranked():
    pages = [page(f"The school in district {n} has a new roof.", f"p{n}") for n in range(9)]
    pages.insert(6, dam := page("The dam was repaired in autumn.", "dam"))
    closest = closest_pages(pages, SearchQuery("When was the dam repaired?"), 2)
    assert len(closest) == 2 and dam in closest
