"""A cell as the guards, the audit and a refresh see it."""

import time
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from graphresearcher.agents.documents.passages import passages_of
from graphresearcher.agents.engines.llm.excerpts import listing
from graphresearcher.agents.engines.llm.facts import Fact
from graphresearcher.agents.guards.faults import fault
from graphresearcher.agents.searcher.known_files import is_still_there, was_there
from graphresearcher.ontology.records import Assessment, Document
from graphresearcher.store.audit.evidence import evidence_failures
from graphresearcher.store.views.statements import statement_view
from tests.support.documents import read_saved
from tests.support.quoted import quoted
from tests.support.staged import staged

ACCOUNTS = "# Orlen Mills\n\n## Results\n\n|£m|2024|2023|\n|-|-|-|\n|Income|(46)|1,102|"


@pytest.fixture
def graph():
    session = staged()
    yield session.graph
    session.close()


def stored_cells(graph):
    page = read_saved("a.md", ACCOUNTS)
    source = graph.create_source(page.url, title=page.title)
    document = graph.create_document(source, page.text, layout=page.layout)
    return [
        graph.create_statement(
            one.text,
            [graph.create_evidence(document, *span) for span in one.spans],
            structure=one.value,
        )
        for one in passages_of(page)
        if one.cell
    ]


def test_a_sentence_must_give_a_cell_for_its_own_year_and_with_its_sign(graph):
    cells = [statement_view(graph, one) for one in stored_cells(graph)]
    assert fault("Income was £1.1 billion in 2023.", cells) is None
    assert fault("Orlen Mills made a loss of £46 million in 2024.", cells) is None
    assert fault("Income fell from £1,102 million in 2023 to -£46 million in 2024.", cells) is None
    assert fault("2024: a loss of £46 million (prior year £1,102 million)", cells) is None
    assert fault("In 2024 income fell from £1,102 million to -£46 million.", cells) is None
    assert fault("Orlen Mills in 2024, prior-year income: £1,102 million", cells) is None
    for wrong in (
        "Income was £1,102 million and -£46 million in 2024 and 2023.",
        "Income was £1,102 million in 2024.",
        "Income was £46 million in 2024.",
        "Income fell from £46 million in 2023 to £1,102 million in 2024.",
    ):
        assert "the table gives that figure as" in fault(wrong, cells)
    assert "lack the figure" in fault("Income was £1.2 billion in 2023.", cells)


def test_a_stray_word_does_not_make_another_cell_the_closer_one():
    texts = ("Additions, 2024: £9m", "Sales, FISCAL 2024: £70m", "Working capital change: £2m")
    cells = [quoted(one, cell=one) for one in texts]
    assert fault("Capital spending in fiscal 2024 was £9m.", cells) is None
    assert "the table gives" in fault("Sales in fiscal 2024 were £9m.", cells)


def test_a_cell_is_read_with_the_heading_above_its_table(graph):
    cell = statement_view(graph, stored_cells(graph)[0])
    assert "under: Results" in Fact((cell,)).quoted()
    named = replace(cell, quotes=tuple(replace(q, under=("Varn EBIT",)) for q in cell.quotes))
    assert fault("Varn EBIT was -£46 million.", [named]) is None
    assert "name" in fault("Varn EBIT was -£46 million.", [cell])


def test_the_audit_reads_a_cell_again(graph):
    loss, _ = stored_cells(graph)
    assert not list(evidence_failures(graph))
    graph.update_node(loss, value=Decimal(46_000_000))
    (failure,) = evidence_failures(graph)
    assert "-£46 million" in failure.message


def test_a_model_is_shown_cells_with_their_headers():
    cells = [one for one in passages_of(read_saved("a.md", ACCOUNTS)) if one.cell]
    assert listing(cells)[1:] == [
        "Under: Results > £m",
        "[1] Income, 2024: -£46 million",
        "[2] Income, 2023: £1,102 million",
    ]


def test_a_file_of_format_1_has_not_changed_because_its_reader_has(graph):
    page = read_saved("a.md", "~~The fee is 90.~~\n\nThe fee is 75.")
    source = graph.create_source(page.url)
    old = graph.require(graph.create_document(source, "The fee is 90.\n\nThe fee is 75."), Document)
    about = {"assesses": source, "document": old.id, "retrieved": datetime.now(UTC)}
    graph.ensure_node(Assessment(id=graph.mint("assessment", old.id), **about))
    assert is_still_there(graph, old, "The fee is 90.", page)
    assert not is_still_there(graph, old, "The fee is 90.", replace(page, modified=time.time() + 9))
    backdated = replace(page, text="The fee is 60.")
    assert not is_still_there(graph, old, "The fee is 75.", backdated)
    assert not was_there(graph, old, passages_of(backdated)[0])
