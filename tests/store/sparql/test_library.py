import pytest

from graphresearcher.ontology.errors import UsageError
from graphresearcher.ontology.terms import short_id
from graphresearcher.store import Workspace
from graphresearcher.store.formats.reference import misspellings
from graphresearcher.store.queries import saved_query
from graphresearcher.store.sparql.library import bind_words, saved_queries
from graphresearcher.store.views.conflicts import conflict_views
from graphresearcher.store.views.report import report_view
from tests.support.linked import AGAIN, HIGH, LOW, OPENED, RUST, TOLL, rows, written


def saved(name, columns, workspace=None, /, **values):
    text = saved_query(name)
    for parameter, words in values.items():
        text = bind_words(text, parameter, words)
    return rows(text, *columns.split(), workspace=workspace)


def url(name):
    return f"https://{name}.example/story"


CASES = [
    ("about-entity", "role text", {"name": "VARN"}, [("named", LOW), ("named", HIGH)]),
    ("about-entity", "role text", {"name": "brandvold"}, [("speaker", RUST)] * 2),
    ("attribute-values", "value", {"attribute": "cost"}, ["365000000.123456789", "412000000"]),
    ("cited-sources", "title sentences", {}, [("=1+1", "2"), ("Audit", "1"), ("Radio", "1")]),
    ("conflict-sides", "label stories", {}, [("€412 million", "2"), ("€365 million", "1")]),
    ("copied-sources", "url originalUrl", {}, [(url("post"), url("wire"))]),
    ("current-rulings", "author verdict", {}, [("agent", "prefer")]),
    ("current-sections", "title", {}, ["Answer", "Where sources disagree"]),
    ("empty-searches", "words", {}, ["words empty"]),
    ("pending-queries", "text", {}, ["Is it safe?"]),
    ("query-support", "stories newest", {}, [("4", "2999-05-04")]),
    ("run-usage", "kind stopReason tokens", {}, [("research", "sufficient", "0")]),
    (
        "sentence-trail",
        "quote start end url foundBy",
        {"words": "412"},
        [(HIGH, "9", "38", url("audit"), "What did it cost?")],
    ),
    ("sentence-trail", "speaker quote", {"words": "rust"}, [("Ilse Brandvold", RUST)]),
    ("sentences-on-open-conflicts", "text point", {}, [(HIGH, "The cost")]),
    (
        "single-source-statements",
        "text inReport",
        {},
        [(OPENED, "true"), (LOW, "true"), (RUST, "true"), (TOLL, "false")],
    ),
    ("source-quality", "quality", {}, ["0.2", "0.6", "0.6", "0.7", "0.9"]),
    ("timeline", "time text", {}, [("2022", TOLL), ("2023-09-17", OPENED)]),
    ("unanswered-queries", "status", {}, ["pending", "blocked"]),
    ("undated-or-old-sources", "title", {"before": "2024"}, ["=1+1"]),
    ("undated-or-old-sources", "title", {"before": "2025"}, ["=1+1", "Wire", "Audit"]),
    ("unused-statements", "text", {}, [AGAIN, TOLL]),
    ("who-said-what", "text", {"name": "ilse"}, [RUST] * 2),
    ("who-said-what", "text", {"name": '" } } # nobody'}, []),
]
AFTER_A_CHANGE = {"query-statements", "ruling-history", "unreported-pins", "withdrawn-statements"}
AFTER_A_CHANGE |= {"edit-history", "who-cites-whom", "unchecked-sentences"}
WITH_A_GRID = {"grid-cells", "column-totals"}  # See tests/agents/grid.


@pytest.mark.parametrize(("name", "columns", "values", "expected"), CASES)
def test_the_rows(known, name, columns, values, expected):
    assert saved(name, columns, known, **values) == expected


def test_every_saved_query_is_tested_and_keeps_to_the_vocabulary():
    # The agents' own queries are tested by every research.
    for_analysts = {name for name in saved_queries() if "# Asked by:" not in saved_query(name)}
    assert for_analysts - WITH_A_GRID <= {case[0] for case in CASES} | AFTER_A_CHANGE | {
        "shared-sources"
    }
    assert [note for name in saved_queries() for note in misspellings(saved_query(name))] == []


def test_rulings_and_their_undoing():
    stage = written()
    with Workspace().open() as graph:
        graph.create_ruling(stage.conflict, "prefer", side=1, note="Audited.")
        graph.create_ruling(stage.sources["wire"], "reject")
        graph.create_ruling(stage.sources["post"], "reject")
    assert saved("sentences-on-open-conflicts", "text") == []
    assert HIGH in saved("single-source-statements", "text")
    with Workspace().open() as graph:
        graph.undo_ruling(stage.conflict)
        graph.undo_ruling(stage.sources["wire"])
    assert saved("sentences-on-open-conflicts", "text") == [HIGH]
    assert HIGH not in saved("single-source-statements", "text")
    history = saved("ruling-history", "about verdict preferred inForce")
    assert [row[1:] for row in history if row[0] == "The cost"] == [
        ("prefer", "€412 million", "false"),
        ("open", "", "true"),
    ]


def test_pins_withdrawals_and_ids_as_a_table_shows_them():
    stage = written()
    with Workspace().open() as graph:
        graph.update_node(stage.toll, pinned=True)
        graph.update_node(stage.high, withdrawn=True, pinned=True)
    assert saved("unreported-pins", "statement") == [short_id(stage.toll)]
    assert saved("withdrawn-statements", "text") == [HIGH]
    assert len(saved("query-statements", "statement", query=short_id(stage.cost))) == 8
    assert saved("query-statements", "statement", query=stage.request) == []
    assert saved("query-support", "quality", statement=stage.high) == ["0.9"]


@pytest.mark.parametrize(
    ("name", "values", "words"),
    [
        ("nothing", {}, "There are: about-entity"),
        ("timeline", {"name": "x"}, "It has: none"),
        ("undated-or-old-sources", {"before": "1.2.2024"}, "as 2024, 2024-05"),
        ("query-statements", {"query": "the cost"}, "an id"),
    ],
)
def test_a_wrong_name_or_value_is_refused(name, values, words):
    with pytest.raises(UsageError, match=words):
        saved(name, "", **values)


def test_on_a_real_research_they_agree_with_the_report(harbour):
    with harbour.read() as graph:
        sentences = [one for section in report_view(graph).sections for one in section.sentences]
        sides = [side for conflict in conflict_views(graph) for side in conflict.sides]
    trail = {(short_id(one.id), c.quote.url) for one in sentences for c in one.citations}
    assert {*saved("sentence-trail", "sentence url", harbour)} == trail != set()
    contested = {short_id(one.id) for one in sentences if one.contested}
    assert {*saved("sentences-on-open-conflicts", "sentence", harbour)} == contested != set()
    stories = sorted((side.label, str(side.support.stories)) for side in sides)
    assert sorted(saved("conflict-sides", "label stories", harbour)) == stories
    alone = saved("single-source-statements", "statement", harbour)
    flags = [
        (one.single_source, short_id(one.statements[0].twin) in alone)
        for one in sentences
        if one.kind == "finding" and len(one.statements) == 1
    ]
    assert flags and all(flagged == listed for flagged, listed in flags)
