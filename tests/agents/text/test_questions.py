import pytest

from graphresearcher.agents.text import questions
from graphresearcher.agents.text.questions import same_question
from graphresearcher.agents.text.speakers import read_speaker


@pytest.mark.parametrize(
    ("question", "parts"),
    [
        (
            "What did the Varn bridge cost, when did it open, and did it cut traffic?",
            ["When did the Varn bridge open?", "Did the Varn bridge cut traffic?"],
        ),
        ("What are Acme's debt and net income?", ["What are Acme's net income?"]),
        ("Who built the dam, and when?", ["When (who built the dam)?"]),
        ("Harbour Line: what did it cost?", []),
        ("Who founded Acme and was its first chair?", []),
    ],
)
def test_later_parts_get_the_subject_of_the_first(question, parts):
    assert questions.parts_of(question)[1:] == parts


@pytest.mark.parametrize(
    ("question", "form", "subject"),
    [
        ("Brief me on the dam.", "briefing", "the dam"),
        ("What happened at the inquest?", "briefing", "the inquest"),
        ("Is the dam safe?", "yes_no", "Is the dam safe?"),
        ("Is it red or blue?", "span", "Is it red or blue?"),
    ],
)
def test_the_form_of_the_answer(question, form, subject):
    assert (questions.answer_form(question), questions.subject_of(question)) == (form, subject)


def test_a_yes_or_no_question_becomes_a_claim():
    assert questions.as_claim("Was the project board warned?") == "The project board was warned."
    assert questions.as_claim("Does it use Paxos?") == "It does use Paxos."


@pytest.mark.parametrize(
    ("text", "speaker"),
    [
        ("Mara Quell testified that Tom Varga lied.", "Mara Quell"),
        ('"Tom Varga lied," said Mara Quell.', "Mara Quell"),
        ("The dam leaks, according to Mara Quell.", "Mara Quell"),
        ("The auditor says Tom Varga lied.", "the auditor"),
        ("Mara Quell built the dam.", None),
    ],
)
def test_the_speaker_stands_beside_a_verb_of_speech(text, speaker):
    assert read_speaker(text, 0, len(text)) == speaker


def test_a_word_narrows_what_is_asked_unless_the_question_has_it():
    text = "Its deferred income rose, and rental income fell."
    assert len(questions.narrowing_words("What was the income?", text, "noun", "adjective")) == 2
    assert not questions.narrowing_words("What was rental income?", text[25:], "noun", "adjective")


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("What did the Orlen Dam cost?", "Orlen Dam costs", True),
        ("When did the dam open?", "when did the dam open", True),
        ("When did the dam open?", "Why did the dam open?", False),
        ("Why did the dam open?", "How did the dam open?", False),
        (
            "Orlen Dam repair cost and delay in 2020",
            "Orlen Dam repair cost and delay in 2021",
            False,
        ),
        ("Why was the dam opened?", "Why was the dam not opened?", False),
        ("Why did Mara Quell quit Orlen?", "Why did Mara Quell quit Orlen, and when?", False),
    ],
)
def test_same_question(a, b, same):
    assert same_question(a, b) is same
