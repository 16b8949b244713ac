from dataclasses import replace
from pathlib import Path

import pytest

from graphresearcher.agents.reporter.disagreements import disagreement_lines
from graphresearcher.agents.reporter.wording import wording
from graphresearcher.agents.verifier.relays import find_relays, link_relays
from graphresearcher.ontology.structure import Structure
from graphresearcher.store import Workspace
from graphresearcher.store.views.conflicts import conflict_views
from graphresearcher.store.views.records import Quote, StatementView
from tests.support.reports import state

DOCS = ("--docs", Path(__file__).parents[3] / "examples" / "harbour-line")


def said(source, text, speaker=None, standing=None, **details):
    quote = Quote(id=source, text=text, source=source, origin=source, **details)
    structure = Structure(standing=standing)
    return StatementView(
        id=source, text=text, quotes=(quote,), speaker=speaker, structure=structure
    )


REPORT = said("report", "It cost €4m.", publisher="Varn State Auditor", authors=("Ida Moen",))


@pytest.mark.parametrize(
    ("story", "relays"),
    [
        (said("news", "It cost €4m, Varn's state auditor said.", standing="reported"), True),
        (said("news", "The auditor says it cost €4m.", "the auditor"), True),
        (said("news", "It cost €4m, she said.", "Ida Moen"), True),
        (said("news", "It cost €4m, Per Moen said in Varn.", "Per Moen"), False),
        (said("news", "It cost €4m, the mayor said.", "the mayor"), False),
        (said("news", "It cost €4m, and Varn's state auditor resigned."), False),
    ],
)
def test_a_statement_relays_the_source_that_it_credits(story, relays):
    assert find_relays([story, REPORT]) == ({"news": "report"} if relays else {})


def test_two_sources_that_credit_each_other_stay_apart():
    one = replace(REPORT, speaker="Coast Courier")
    other = said("news", "It cost €4m.", "Ida Moen", publisher="Coast Courier")
    assert find_relays([one, other]) == {}


def test_a_side_counts_a_report_and_the_story_on_it_once_and_cites_both():
    with Workspace().create() as graph:
        [report] = state(graph, "https://a.example/", "It cost €4m.", publisher="State Auditor")
        [story] = state(
            graph, "https://b.example/", "€4m, she said.", speaker="the auditor", publisher="Wire"
        )
        [other] = state(graph, "https://c.example/", "It cost €3m.", publisher="Builder")
        graph.create_conflict("Cost", "fact", [("€4m", [story, report]), ("€3m", [other])])
        link_relays(graph, [graph.get_node(story)])
        say = wording(graph.get_node(graph.create_user_request("Cost?")))
        line = disagreement_lines(graph, conflict_views(graph), set(), say)[1]
    assert line.text == "€4m: State Auditor; Wire, citing the auditor. Independent sources: 1."
    assert line.uses == (report, story)


def sides(result):
    """Return the line of each side, with the publishers or titles of the sources that it cites."""
    names = {one["id"]: one["publisher"] or one["title"] for one in result["sources"]}
    sources = {one["id"]: names[one["source"]] for one in result["evidence"]}
    [section] = (one for one in result["sections"] if one["role"] == "disagreements")
    items = (one for one in section["sentences"] if one["style"] == "item")
    return {one["text"]: {sources[quote] for quote in one["evidence"]} for one in items}


def test_the_example_says_who_says_what_and_cites_each_of_them(command):
    result = command("research", "What did the Harbour Line cost?", *DOCS, "--json").json
    lines = sides(result)
    blog = "What they WON'T tell you about the tram"
    assert lines[f"€900 million: {blog}, citing the auditor. Independent sources: 1."] == {blog}

    conflict = next(one for one in result["conflicts"] if one["kind"] == "source_quality")
    assert command("rule", conflict["id"].removeprefix("urn:uuid:"), "--prefer", "1").status == 0
    ruled = command("report", "--format", "json").json
    assert sides(ruled)[f"Set aside: “€900 million”, from {blog}, citing the auditor."] == {blog}
    assert not any(one["stale"] for one in ruled["sections"])
    assert "“The auditor says the Harbour Line cost €900 million.”" in command("report").out
    assert command("audit").status == 0
