import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from graphresearcher.ontology.errors import GraphResearcherError, UsageError
from graphresearcher.ontology.records import Source
from graphresearcher.ontology.text import one_line
from graphresearcher.store import Line
from graphresearcher.store.reports import render
from graphresearcher.store.reports.writers import escaping
from tests.support.reports import COST, LATE, MARKUP, RIVAL, bridge, everywhere, state

GITHUB = MarkdownIt("gfm-like")
GITHUB.linkify.set({"fuzzy_link": False})  # GitHub leaves a bare domain alone.
PIECES = [*"\\`*_~$[]()<>&#!|-+=:.;/@1 aé", "http://", "www.", "a.com", "amp", "```", "中"]


def inlines(markdown):
    return [token.children for token in GITHUB.parse(markdown) if token.type == "inline"]


def plain(children):
    assert {child.type for child in children} <= {"text", "code_inline"}
    return "".join(child.content for child in children)


def test_a_report_reads_as_plain_text(graph):
    bridge(graph)
    title, dateline, rest = render(graph, "md").split("\n\n", 2)
    assert title == "# What did the bridge cost?"
    assert dateline == "2 sources cited"
    assert rest == (
        "## Answer\n\n"
        "The auditor puts the cost at €41 million. [1a]†‡ "
        "The work ran over its schedule. [1b]†◊\n\n"
        "| Item | Until | Note |\n| --- | --- | --- |\n| Toll |  | Still charged [1c]† |\n\n"
        "## Where sources disagree\n\n### The cost\n\n- €41 million\n\n"
        f"> “{COST}”\n>\n> — City Auditor, 2024-05-02, p. 2 [1a]†‡\n\n- €36 million\n\n"
        f"> “{RIVAL}”\n>\n> — Interview, citing Ada Brandt, search snippet only [2]†‡\n\n"
        "No one has ruled on it.\n\n"
        "† Rests on a single independent source. "
        "‡ Sources disagree on this, and the point is still open. "
        "◊ An inference from the cited quotes.\n\n"
        "## References\n\n"
        "1. Audit of the bridge — City Auditor, 2024-05-02. <https://audit.example/bridge.pdf>\n"
        "2. Interview — undated, search snippet only. <https://news.example/a>\n\n"
        "## Appendix: quotes\n\n"
        "- [1a] Quoted above, under “Where sources disagree”\n"
        f"- [1b] “{LATE}” — p. 2\n"
        "- [1c] “The toll will stay until 2040.” — p. 2\n"
    )


def test_a_ruling_shows_at_once_and_renumbers(graph):
    graph.create_ruling(bridge(graph), "prefer", side=2)
    text = render(graph, "md")
    assert text.count("This section is out of date") == 2
    assert COST not in text and "‡" not in text
    assert f"[1a] “{LATE}”" in text


def test_source_text_stays_text_everywhere(graph):
    everywhere(graph, MARKUP)
    *body, reference, _, first, second = inlines(render(graph, "md"))
    assert sum(plain(one).count(MARKUP) for one in body) == 10
    assert reference[-3].attrs == {"href": "https://plain.example/a"}
    assert plain(reference[:-3]) == f"{MARKUP} — {MARKUP}, undated. "
    assert MARKUP in plain(first) and MARKUP in plain(second)


@settings(max_examples=400, derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=9).map("".join).filter(str.strip))
def test_any_text_survives_parsing(text):
    words, escaped = one_line(text), escaping.inline(text)
    start = escaping.line(escaped)
    for markdown, expected in [
        (start, [words]),
        (f"{start} [1] {escaped} [2]", [f"{words} [1] {words} [2]"]),
        (f"- {start}", [words]),
        (f"## {escaping.heading(escaped)}", [words]),
        (f"| {escaping.cell(escaped)} | b |\n| --- | --- |", [words, "b"]),
    ]:
        assert list(map(plain, inlines(markdown))) == expected, markdown


@pytest.mark.parametrize(
    "text",
    [
        "It cost $5 (about ~4%), not $6 [sic] & more!",
        "3 * 4 < 20 > 5 | snake_case C# at 10:30:15 on reuters.com",
        "2.5 million; -4 °C",
    ],
)
def test_harmless_text_gets_no_escapes(text):
    assert escaping.line(escaping.inline(text)) == text


def test_what_only_github_would_format_is_escaped():
    assert escaping.inline("$x$ ~y~ :tada: www.a.example") == r"$x\$ ~y\~ `:tada:` `www.a.example`"


def test_labels_go_on_past_nine_sources_and_26_quotes(graph):
    ids = [one for n in range(9) for one in state(graph, f"https://a.example/{n}", "A fact.")]
    passages = [f"Fact {n}." for n in range(27)]
    ids += state(graph, "https://a.example/last", " ".join(passages), *passages)
    graph.create_report_section("Many", 0, [Line("So.", (one,)) for one in ids])
    text = render(graph, "md")
    assert "[10aa] “Fact 26.”" in text


def test_a_report_made_of_quotes_lists_none_again(graph):
    one, other = state(graph, "https://a.example/", "Yes. No.", "Yes.", "No.", title="A")
    lines = [
        Line("Yes.", (one,), style="quote"),
        Line("No.", (other,), style="quote", block=1),
        Line("They differ.", (one, other), "inference", block=2),
    ]
    graph.create_report_section("Answer", 0, lines)
    text = render(graph, "md")
    assert "They differ. [1]†" in text
    assert text.endswith("## References\n\n1. A — undated. <https://a.example/>\n")


def test_the_words_of_copies_are_listed_once(graph):
    ids = [state(graph, f"https://{host}.example/", COST)[0] for host in "ab"]
    graph.create_report_section("Answer", 0, [Line("It was dear.", tuple(ids))])
    text = render(graph, "md")
    assert text.count(COST) == 1 and "[2] The same words as [1]" in text


def test_a_reference_says_which_other_it_copies(graph):
    ids = [state(graph, f"https://{host}.example/", COST, title=host)[0] for host in "ab"]
    sources = {one.title: one.id for one in graph.search_nodes(Source)}
    graph.update_node(sources["a"], copy_of=sources["b"])
    graph.create_report_section("Answer", 0, [Line("It was dear.", (one,)) for one in ids])
    text = render(graph, "md")
    assert "1. a — undated, a copy of [2]. <" in text and "2. b — undated. <" in text


def test_a_copy_of_a_quote_that_is_shown_points_there_and_adds_no_other_pointer(graph):
    [first], [copy] = (state(graph, f"https://{host}.example/", COST) for host in "ab")
    lines = [Line(COST, (first,), style="quote"), Line("So.", (first, copy), "inference", block=1)]
    graph.create_report_section("Answer", 0, lines)
    assert render(graph, "md").endswith(
        "<https://a.example/>\n2. Untitled — undated. <https://b.example/>\n\n"
        "## Appendix: quotes\n\n- [2] The same words are quoted above, under “Answer”\n"
    )


def test_the_labels_of_one_source_all_have_a_letter_or_none_has(graph):
    one, other = state(graph, "https://a.example/", "Yes. No.", "Yes.", "No.")
    lines = [Line("Yes.", (one,), style="quote"), Line("It denies it.", (other,), block=1)]
    graph.create_report_section("Answer", 0, lines)
    assert re.findall(r"\[1\w?\]", render(graph, "md")) == ["[1a]", "[1b]"] * 2


def test_a_checked_draft_is_called_a_fact_check(graph):
    graph.create_user_request(COST, draft=COST)
    graph.create_report_section("Verdicts", 0, [Line("None.", (), "process")])
    assert render(graph, "md").startswith(f"# Fact check: {COST}\n")


def test_japanese_sentences_are_joined_without_spaces(graph):
    graph.create_user_request("橋は？", language="ja")
    graph.create_report_section("答え", 0, [Line(one, (), "process") for one in ("一。", "二。")])
    text = render(graph, "md")
    assert "一。二。" in text and "引用した出典なし" in text


def test_a_bracket_right_after_a_citation_makes_no_link(graph):
    graph.create_user_request("橋は？", language="ja")
    both = tuple(state(graph, f"https://{host}.example/", COST)[0] for host in "ab")
    lines = [Line("高い。", both), Line("(注)遅い。", (), "process")]
    graph.create_report_section("答え", 0, lines)
    assert plain(inlines(render(graph, "md"))[3]).endswith("[1][2](注)遅い。")


@pytest.mark.parametrize("format", ["md", "html", "docx", "pdf", "bibtex"])
def test_a_research_without_a_report_says_how_to_finish_it(graph, format):
    with pytest.raises(GraphResearcherError, match=f"no report yet.*resume --id {graph.id[:8]}"):
        render(graph, format)


def test_an_unknown_format_is_refused(graph):
    with pytest.raises(UsageError, match="Use md, html, json, "):
        render(graph, "odt")
