import pytest

from graphresearcher.agents.documents.page import Page
from graphresearcher.agents.documents.passages import passages_of
from graphresearcher.agents.grid.ownership import Ownership


@pytest.mark.parametrize(
    ("rows", "title", "text", "owners"),
    [
        (["Acme Inc.", "Bolt"], "ACME report", "We grew.", {"Acme Inc."}),
        (["Acme", "Bolt"], "Acme report", "Bolt is a rival. It grew.", {"Bolt"}),
        (["Acme", "Bolt"], "Acme report", "Bolt is a rival.\n\nWe grew.", {"Acme"}),
        (["Acme", "Bolt"], "Acme and Bolt", "Sales grew.", {"Acme", "Bolt"}),
        (["Phone 15", "Phone 15 Pro"], "News", "The Phone 15 Pro is new.", {"Phone 15 Pro"}),
        (["Mill Bridge", "Port Bridge"], "News", "The mill grew.", set()),
        (["Bolt", "Acme"], "News", "Thunderbolts fell.", set()),
        ([], "News", "Sales grew.", set()),
        (["Zürich", "Bern"], "News", "Zurich grew.", {"Zürich"}),
        (["北京", "上海"], "新闻", "北京的人口增长了。", {"北京"}),
    ],
)
def test_whose_the_last_sentence_is(rows, title, text, owners):
    page = Page(url="https://example.org/", title=title, text=text)
    assert Ownership(rows).owners(passages_of(page)[-1]) == owners
