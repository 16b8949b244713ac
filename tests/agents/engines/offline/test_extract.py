"""Which passages become statements."""

from graphresearcher.agents.engines.offline.extract import extract
from graphresearcher.agents.engines.offline.plan import plan
from graphresearcher.agents.search.base import SearchQuery
from graphresearcher.agents.search.ranking import rank
from tests.support.searching import page


def extracted(question, *texts):
    pages = [page(text) if isinstance(text, str) else text for text in texts]
    return extract(
        plan(question, 4).brief, question, "question", rank(pages, SearchQuery(question), 30)
    )


def texts(question, *pages):
    return [each.text for each in extracted(question, *pages)]


def test_a_statement_has_its_value_and_its_speaker():
    (only,) = extracted("What did the dam cost?", "The dam cost €9 million, Ida Lund testified.")
    assert (only.structure.value, only.structure.standing) == (9_000_000, "testified")
    assert only.speaker == "Ida Lund"


def test_a_quote_takes_in_what_it_leans_on_and_comes_once():
    text = "The Varn dam is finished. It cost €9 million."
    assert texts("What did the Varn dam cost?", text) == [text]


def test_a_denial_does_not_answer_what_the_question_takes_for_granted():
    plea = "Ida Lund pleaded not guilty to seven counts of fraud in the spring."
    verdict = "Ida Lund was found guilty on seven counts of fraud in the autumn."
    assert texts("What was Ida Lund convicted of?", plea, verdict)[0] == verdict


def test_the_time_window_and_the_exclusions_are_kept():
    old, new = "The dam leaked 40 litres in 2015.", "The dam leaked 90 litres in 2022."
    assert texts("How much has the dam leaked since 2020?", old, new)[0] == new
    assert texts("How much has the dam leaked before 2020?", old, new)[0] == old
    depot, dam = "The depot cost €2 million.", "The dam cost €9 million."
    assert texts("What did it all cost, excluding the depot?", depot, dam) == [dam]


def test_each_of_a_few_sources_is_heard_even_in_other_words():
    same = [f"The Varn dam cost €9 million, said witness {number}." for number in range(20)]
    other = "Critics put the bill at €14 million."
    assert other in texts("What did the Varn dam cost?", " ".join(same), other)
