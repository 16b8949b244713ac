"""A person's edits, while the agents go on rewriting the sections beneath them."""

import random

import pytest

from graphresearcher.agents.editing.corrections import revert
from graphresearcher.agents.editing.report_editor import ReportEditor
from graphresearcher.ontology.errors import UsageError
from graphresearcher.ontology.records import Edit, Sentence
from graphresearcher.store import Line
from graphresearcher.store.audit import content_failures
from graphresearcher.store.views.report import report_view
from graphresearcher.store.views.review import review_queue
from tests.support.editing import paragraphs, sentence, sentences, titles
from tests.support.staged import HIGH, LOW, staged

OPENED, GAP = "It opened in September 2023.", "The gap is the ramps."


@pytest.fixture
def session():
    with staged() as session:
        yield session


@pytest.fixture
def graph(session):
    return session.graph


@pytest.fixture
def editor(graph):
    return ReportEditor(graph)


@pytest.fixture
def rewrite(graph):
    """Store a new revision of the answer. Each line is a text and the sentence it cites like."""
    cites = {one.text: tuple(s.id for s in one.statements) for one in sentences(graph)}

    def store(*lines):
        written = [Line(text, cites[like], block=n) for n, (text, like) in enumerate(lines)]
        graph.create_report_section("Answer", 0, written, role="answer")

    return store


def test_edits_follow_sentences_that_the_agents_reword_and_reorder(graph, editor, rewrite):
    editor.delete(sentence(graph, LOW).id)
    editor.reword(sentence(graph, OPENED).id, "Traffic began in September 2023.")
    editor.add(0, sentence(graph, HIGH).id, "That is a lot.")
    rewrite(("Cars came in 2023.", OPENED), ("A paper says less.", LOW), ("It was dear.", HIGH))
    assert sum(paragraphs(graph, "Answer"), []) == [
        "Traffic began in September 2023.",
        "It was dear.",
        "That is a lot.",
    ]


def test_a_deleted_sentence_stays_out_when_it_returns_after_a_later_edit(graph, editor, rewrite):
    editor.delete(sentence(graph, LOW).id)
    rewrite((HIGH, HIGH))
    editor.add(0, None, "In short.")
    rewrite((HIGH, HIGH), (LOW, LOW), (OPENED, OPENED))
    assert paragraphs(graph, "Answer") == [["In short."], [HIGH], [OPENED]]


def test_a_moved_sentence_stays_in_its_new_section(graph, editor, rewrite):
    for _ in range(2):
        editor.move(sentence(graph, GAP).id, 1)
    editor.retitle(0, "Summary")
    editor.move_section(2, -1)
    rewrite(("The ramps explain it.", GAP), (HIGH, HIGH))
    assert titles(graph) == ["Summary", "Tolls", "The opening"]
    assert paragraphs(graph, "Summary") == [[HIGH]]
    assert paragraphs(graph, "The opening")[0] == ["The ramps explain it."]


def test_moving_splits_and_joins_paragraphs(graph, editor):
    gap = sentence(graph, GAP).id
    seen = []
    for by in (-1, -1, 1, 1, 1):
        editor.move(gap, by)
        seen.append(paragraphs(graph, "Answer")[2:])
    together, apart = [[GAP, OPENED]], [[GAP], [OPENED]]
    assert seen == [together, apart, together, [[OPENED, GAP]], [[OPENED], [GAP]]]
    assert sentence(graph, GAP).author == "agent"


def test_a_changed_quote_is_no_longer_set_as_a_quote(graph, editor):
    editor.reword(sentence(graph, HIGH).id, "The Varn bridge cost €412 million")
    editor.reword(sentence(graph, LOW).id, "The Varn bridge was cheap.")
    assert [one.style for one in sentences(graph)[:2]] == ["quote", "prose"]


def test_any_edits_can_be_undone_and_redone_and_none_is_erased(graph, editor):
    chance, states = random.Random(7), [report_view(graph)]
    while len(states) < 30:
        one, by = chance.choice(sentences(graph)).id, chance.choice((-1, 1))
        action, *arguments = chance.choice(
            [
                (editor.move, one, by),
                (editor.move, one, -by),
                (editor.reword, one, f"Words {len(states)}."),
                (editor.add, 0, one, f"More {len(states)}."),
                (editor.delete, one),
                (editor.move_section, chance.randrange(3), by),
            ]
        )
        try:
            action(*arguments)
        except UsageError:
            assert report_view(graph) == states[-1]
        if report_view(graph) != states[-1]:
            states.append(report_view(graph))
    stored = {*graph.ids(Edit), *graph.ids(Sentence)}
    for state in reversed(states[:-1]):
        revert(graph)
        assert report_view(graph) == state
    for state in states[1:]:
        revert(graph, redo=True)
        assert report_view(graph) == state
    assert stored < {*graph.ids(Edit), *graph.ids(Sentence)}


async def test_a_sentence_is_flagged_while_its_support_is_set_aside(session, graph, editor):
    low = sentence(graph, LOW)
    editor.reword(low.id, "The Varn bridge cost €365 million")
    assert sentence(graph, "€365").flag == "unchecked" and session.has_work
    await session.update_report()
    editor.sign_off(sentence(graph, "€365").id)
    assert not sentence(graph, "€365").flagged and not session.has_work
    session.editor.reject(low.statements[0].id)
    await session.update_report()
    flagged = sentence(graph, "€365")
    assert (flagged.author, flagged.flag, flagged.signed_off) == ("person", "withdrawn", False)
    assert review_queue(report_view(graph))[0] == flagged and not content_failures(graph)
    session.editor.undo()
    assert sentence(graph, "€365").signed_off and not sentence(graph, "€365").flagged


async def test_signing_off_clears_a_doubt_but_not_a_wrong_figure(session, graph, editor):
    wrong = editor.reword(sentence(graph, HIGH).id, "The Varn bridge cost €500 million.")
    doubtful = editor.reword(sentence(graph, LOW).id, "The mayor was bribed over the bridge.")
    await session.update_report()
    assert [one.flag for one in sentences(graph)[:2]] == ["mismatch", "unconfirmed"]
    assert "500" in sentences(graph)[0].flag_note
    editor.sign_off(wrong)
    editor.sign_off(doubtful)
    assert [one.flag for one in sentences(graph)[:2]] == ["mismatch", None]


def test_disagreements_can_be_edited_but_the_audit_finds_a_hidden_side(session, graph, editor):
    session.editor.note(sentence(graph, OPENED).statements[0].conflicts[0], "Ask the harbour.")
    editor.reword(sentence(graph, "The opening day").id, "Two dates")
    session.editor.undo()
    assert "The opening day" not in [one.text for one in sentences(graph)]
    assert sentence(graph, "Two dates").style == "heading" and not content_failures(graph)
    for one in sentences(graph):
        if any(citation.quote.text == LOW for citation in one.citations):
            editor.delete(one.id)
    assert [failure.check for failure in content_failures(graph)] == ["conflict"]
