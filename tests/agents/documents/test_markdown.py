import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphresearcher.agents.documents.markdown import plain_text
from graphresearcher.ontology.text import normalise
from tests.support.documents import lines, read_saved

STORY = (
    "The tram opened in May, two years after Mayor Orrowell had promised that it would. It cost "
    "$412 million - a well-known figure by now - and carries 26,500 people a day. Nobody at City "
    "Hall would say why.\n\nA second paragraph follows, and it is long enough to be broken over "
    "several lines by an editor that wraps at a fixed width. The auditor's count was 12. No more."
)


@pytest.mark.parametrize(
    "prose",
    [
        "He wrote [sic] that it was f***ing late, and f***ing dear, and sh*t, just sh*t.",
        "Ask @_the_mayor_ about snake_case_names or https://a.example/_x_/y.",
        "It costs $5 * 3 * 2, or 2*3*4 if x < 3 and y > 2 <3, says <name withheld>.",
        "#Hashtags start here [1][2], at AT&T and R&D; see ?a=1&copy=2.",
        "*Terms apply, as do others*like these",
        "43. Forty-third on the list",
        ">50% of them agreed | or so he said",
        "The file is in C:\\Users\\me and ``quoted'' so.",
        "-5 degrees [is cold](or so she said)",
    ],
)
def test_prose_stays_as_it_is(prose):
    assert plain_text(prose) == prose


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("## A *bold* plan ##", "A bold plan"),
        ("# Learning C#", "Learning C#"),
        ("Title\n=====\nIt is **very _much_ so**, ***yes***.", "Title\n\nIt is very much so, yes."),
        ('See [the report](https://a.example/x_(y) "Title").', "See the report."),
        (
            "See [it][1] and [this] [sic].\n\n[1]: https://a.example\n[This]: /b",
            "See it and this [sic].",
        ),
        ("A ![chart](data:image/png;base64,AAAA) fact[^1].[[2]](#note)", "A fact."),
        ("Shown <!-- not\n\nthis --> here.<script>alert(1)</script>", "Shown here."),
        ("An open <!-- is text.", "An open <!-- is text."),
        (
            "Use `a_b *c*` and \\*stars\\* at <https://a.example>.",
            "Use a_b *c* and *stars* at https://a.example.",
        ),
        ("<p>Fish &amp; <b>chips</b>&#33;&#10;Yes&#x202e;</p>", "Fish & chips! Yes"),
        ("> Quoted.\n>\n> > Deeper.", "Quoted.\n\nDeeper."),
        ("- one\n  * two\n- [x] three\n\n---", "one\ntwo\nthree"),
        (
            "Item | Cost\n:--|--:\n**Depot** | 47\n| a \\| b | 2 |\n\nAfter.",
            "| Item | Cost |\n| Depot | 47 |\n| a ¦ b | 2 |\n\nAfter.",
        ),
        ("```py\n# *kept*\nx = 1\n```\nAfter.", "# *kept*\nx = 1\n\nAfter."),
        ("It cost €28\xa0million.", "It cost €28 million."),
        ("这是**重要**的。", "这是重要的。"),
        ("It cost ~~€365~~ €412 million.", "It cost €412 million."),
        ("It carries 412<sup>1</sup> people.", "It carries 412¹ people."),
    ],
)
def test_markup_goes(markdown, text):
    assert plain_text(markdown) == text


def test_a_scraped_page_loses_its_menus():
    page = (
        "[Skip to content](#main)\n\n[![Logo](/logo.png)](/)\n\n* [Home](/)\n* [News](/news)\n\n"
        "[Terms](/t) | [Privacy](/p)\n\n# [Tram opens](/story)\n\nIt [opened](/x) in May."
    )
    assert plain_text(page) == "Tram opens\n\nIt opened in May."


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
@pytest.mark.parametrize("width", [40, 55, 64, 72, 80, 100, 120])
def test_hard_wrapped_text_reads_like_the_original(name, width):
    wrapped = "\n\n".join(textwrap.fill(part, width) for part in STORY.split("\n\n"))
    assert read_saved(name, wrapped).text == STORY


def test_wrapped_chinese_is_joined_without_spaces():
    text = "这条电车线路于二零二三年九月开通，总造价为四亿欧元，比预算高出了将近三成。"
    assert plain_text(textwrap.fill(text, 20)) == text


def test_a_wrapped_list_item_and_link_are_joined():
    text = "- This item is long and has a [link that\n  runs on](/a) too.\n- Second."
    assert plain_text(text) == "This item is long and has a link that runs on too.\nSecond."


@pytest.mark.parametrize(
    "text",
    [
        "A heading without a mark\n" + STORY.replace("\n\n", "\n"),
        "The tram opened in May of last year.\nThe depot was finished a year later.\nIt was dear.",
        "From: The office of the city auditor\nTo: The members of the committee\nSubject: Costs.",
        "Central Station to Fish Market East\nFish Market East to Customs House\nGannet Point",
        "apples\npears\nplums",
    ],
)
def test_lines_that_are_paragraphs_are_not_glued(text):
    assert plain_text(text) == text


def test_plain_text_files_have_no_markup():
    assert lines(read_saved("a.txt", "# 1 *is* [a](b)")) == ["# 1 *is* [a](b)"]


MARKS = [*"*_[]()<>`\\!#|-&; \n\r\x1b\u0301ae.", "<!--", "-->", "```", "&#1;", "&#769;", "<b>"]


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.lists(st.sampled_from(MARKS), max_size=30).map("".join))
def test_any_markdown_gives_normalised_text(markdown):
    text = plain_text(markdown)
    assert normalise(text) == text
