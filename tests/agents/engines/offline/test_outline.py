"""What the statements of an inquiry are worth, and which of them open the report."""

from dataclasses import replace

from graphresearcher.agents.engines.base import Brief, DraftConflict, DraftSide, Inquiry, QueryView
from graphresearcher.agents.engines.offline.assess import assess
from graphresearcher.agents.engines.offline.outline import outline
from graphresearcher.agents.engines.offline.plan import queries_for
from tests.support.quoted import quoted

COST = "What did the dam cost?"


def said(text, relevance=0.9, **fields):
    return replace(quoted(text, question=COST), relevance=relevance, **fields)


def inquiry(question, *statements, disputes=()):
    topic = QueryView(id="q", text=question, origin="question", statements=statements)
    return Inquiry(brief=Brief(question=question), topics=(topic,), disputes=disputes)


def dispute(kind, *sides, preferred=None):
    positions = tuple(DraftSide(side[0].text, tuple(one.id for one in side)) for side in sides)
    return DraftConflict(point=COST, query="q", kind=kind, sides=positions, preferred=preferred)


def test_each_side_of_a_dispute_opens_the_report_in_the_quote_that_gives_its_scope():
    bare = said("The dam cost €9 million.")
    scoped = said("The dam cost €9 million, including the road.", 0.8)
    other = said("The dam cost €7 million, excluding the road.", 0.6)
    disputes = (dispute("scope", [other], [bare, scoped]),)
    assert outline(inquiry(COST, bare, scoped, other)).answer == (bare.id,)
    made = outline(inquiry(COST, bare, scoped, other, disputes=disputes))
    assert (made.answer, made.sections) == ((scoped.id, other.id), ())


def test_a_weak_sources_figure_is_no_answer():
    rumour, audit = said("The dam cost €90 million."), said("The dam cost €9 million.", 0.85)
    disputes = (dispute("source_quality", [audit], [rumour], preferred=0),)
    assert outline(inquiry(COST, rumour, audit, disputes=disputes)).answer == (audit.id,)


def test_a_pinned_statement_is_always_given():
    answer, pinned = said("The dam cost €9 million."), said("Otters live there.", 0, pinned=True)
    assert outline(inquiry(COST, answer, pinned)).sections[0].statements == (pinned.id,)
    assert outline(inquiry(COST, pinned)).answer == (pinned.id,)


def test_coverage_grows_with_the_answer_and_says_what_is_missing():
    none, weak, full = (
        assess(inquiry(COST, statement), ["q"])[0]
        for statement in (
            said("The dam cost a fortune."),
            said("The dam cost €9 million.", 0.35),
            said("The dam cost €9 million."),
        )
    )
    assert none.coverage <= 0.25 < 0.5 < weak.coverage < 0.75 < full.coverage
    assert none.missing == f"No passage that was found gives an amount for: {COST}"
    assert none.rewording and "€9 million" in full.conclusion


def test_one_quote_is_not_a_full_account():
    found = inquiry("What did Ida Lund testify?", said("Ida Lund testified that the dam leaked."))
    assert 0.5 < assess(found, ["q"])[0].coverage < 0.75


def test_parts_that_the_plan_had_no_room_for_come_next():
    question = "What did the dam cost, when did it open, and who built it?"
    first, *rest = (query.text for query in queries_for(question))
    found = Inquiry(
        brief=Brief(question=question), topics=(QueryView(id="q", text=first, origin="plan"),)
    )
    assert [query.text for query in assess(found, ["q"])[0].siblings] == rest != []


def test_an_answer_that_lacks_a_key_word_does_not_spare_a_follow_up_its_search():
    question = "What did the north dam spillway cost?"
    partial, full = (
        assess(inquiry(question, said(f"The north dam{part} cost €9 million.")), ["q"])[0]
        for part in ("", " spillway")
    )
    assert 0.5 < partial.coverage < 0.75 < full.coverage


def test_sides_of_a_dispute_answer_however_few_of_its_words_they_have():
    sides = [said(f"They paid €{amount} million.", 0.2) for amount in (9, 7)]
    assert not outline(inquiry(COST, *sides)).answer
    found = inquiry(COST, *sides, disputes=(dispute("fact", sides[:1], sides[1:]),))
    assert set(outline(found).answer) == {side.id for side in sides}
    assert 0.5 < assess(found, ["q"])[0].coverage < 0.75


def test_a_figure_in_a_quote_that_names_the_subject_comes_first():
    wall = said("The quay wall was rebuilt over a length of 900 metres.")
    line = said("The Harbour Line is 11 kilometres long.", 0.85)
    assert outline(inquiry("How long is the Harbour Line?", wall, line)).answer == (line.id,)
