"""The user's corrections to a finished research."""

import asyncio
import json

import pytest

from graphresearcher.ontology.errors import UsageError
from graphresearcher.ontology.records import Conflict, Query, Statement
from graphresearcher.store.audit import content_failures
from graphresearcher.store.views.result import read_result
from tests.support.commands import asserted, wording
from tests.support.research import finished


@pytest.fixture
def session(tmp_path, model):
    with finished(tmp_path) as session:
        yield session
        assert content_failures(session.graph) == []


def caught_up(session):
    asyncio.run(session.run())
    assert not session.has_work
    return json.loads(read_result(session.graph).to_json())


def test_a_pinned_passage_is_cited(session):
    assert "nine months" not in asserted(caught_up(session))
    (hit,) = session.query_editor.search_documents("months")
    session.query_editor.pin(session.graph.queries()[0].id, hit.document, hit.start, hit.end)
    assert session.has_work
    assert "The audit took nine months." in asserted(caught_up(session))


def test_a_rejected_statement_leaves_the_report_until_it_is_restored(session):
    before = caught_up(session)
    statement = session.graph.search_nodes(Statement, "17 September")[0].id
    session.editor.reject(statement, "Wrong bridge.")
    after = caught_up(session)
    assert "17 September" not in asserted(after) and "Wrong bridge." in str(wording(after))
    session.editor.restore(statement)
    assert wording(caught_up(session)) == wording(before)
    with pytest.raises(UsageError, match="nothing to take back"):
        session.editor.restore(statement)


def test_a_conflict_can_be_researched_after_the_end(session):
    (conflict,) = session.graph.search_nodes(Conflict)
    added = session.query_editor.research_conflict(conflict.id)
    caught_up(session)
    query = session.graph.require(added, Query)
    assert query.searched_by and query.aims_at == conflict.id
    assert session.graph.parent_of(added) == conflict.query
    assert session.graph.ids(Conflict) == [conflict.id]


def test_a_query_added_after_the_end_reaches_the_report(session):
    session.query_editor.add_query("Which architect designed the pylons?")
    assert "Ilse Brandvold" in asserted(caught_up(session))


def test_a_searched_query_stays_as_it_was(session):
    query = session.graph.queries()[0]
    with pytest.raises(UsageError, match="has been searched"):
        session.query_editor.skip(query.id)
    with pytest.raises(UsageError, match="searched already"):
        session.query_editor.add_query(query.text)
    with pytest.raises(UsageError, match="empty"):
        session.query_editor.add_query(" ? ")
    assert session.query_editor.reword(query.id, "What was the bridge's price?") != query.id
    assert session.graph.require(query.id, Query) == query


def test_resuming_records_a_ruling_that_a_crash_cut_short(session):
    session.graph.create_ruling(session.graph.ids(Conflict)[0], "both", note="Two measures.")
    assert "Two measures." in str(wording(caught_up(session)))
