from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphresearcher.agents.documents.page import Page
from graphresearcher.agents.text.claims import split_claims
from graphresearcher.agents.text.statements import read_statement
from graphresearcher.agents.text.tagging import is_common, is_proper
from graphresearcher.ontology.values import PartialDate

PAGE = """The former treasurer Mara Quell took the stand on Monday, and she spoke for hours.
“We took about $14 million from customers in 2021,” she testified.
Tom Varga ran Orlen Holdings. Varga denied that he knew of the loans.
Quell said the books were wrong. “Nobody checked them.”
The final cost of the Orlen Dam was €412 million, including the spillway.
The dam did not earn $5 million last year.
According to the Water Ministry, the lake covers 3.1 square miles.
Meanwhile, many Italian readers were asking questions."""


def read(words, question="", text=PAGE):
    page = Page(url="https://example.org", text=text, published=PartialDate("2024-05-02"))
    start = text.index(words)
    return read_statement(page, start, (text + "\n").index("\n", start), question)


def test_testimony_has_its_speaker_value_and_time():
    reading = read("“We took", "How much money was taken?")
    parts = reading.structure
    assert (reading.speaker, parts.standing) == ("Mara Quell", "testified")
    assert (parts.value, parts.unit, parts.bound) == (Decimal(14_000_000), "USD", "about")
    assert (parts.value_text, parts.attribute, parts.time) == ("about $14 million", "took", "2021")
    assert reading.entities == ("Mara Quell",)


def test_a_surname_becomes_the_full_name():
    reading = read("Varga denied")
    assert (reading.speaker, reading.structure.standing) == ("Tom Varga", "denied")


def test_direct_speech_finds_its_speaker_in_its_paragraph():
    assert read("“Nobody checked").speaker == "Mara Quell"


def test_a_pronoun_that_may_mean_two_people_names_no_speaker():
    text = "Mara Quell came, and Ida Brenn came too.\n“It was late,” she said."
    assert read("“It was", text=text).speaker is None


def test_a_role_is_named_where_the_page_names_its_holder():
    text = "The auditor said that the dam was late."
    assert read("The auditor", text=text).speaker == "the auditor"
    assert read("The auditor", text=f"{text}\nThe auditor, Ida Brenn, left.").speaker == "Ida Brenn"


@pytest.mark.parametrize(
    ("text", "speaker"),
    [
        ("The dam cost $5 million, but Tom Varga said it was safe.", None),
        ("The dam cost $5 million, and it leaks, Tom Varga said.", "Tom Varga"),
        ("Lawyers for Tom Varga said that it was safe.", "Lawyers for Tom Varga"),
        ("The heads of Orlen and Siemens testified.", "heads of Orlen and Siemens"),
        ("MARA QUELL: The dam cost $5 million.", "Mara Quell"),
        ("BREAKING NEWS: The dam cost $5 million.", None),
        ("Our study finds that the dam leaks.", None),
        ("Orlen agreed not to write to Siemens staff, reports Bloomberg.", "Bloomberg"),
        ("Mara Quell, the auditor, says Siemens lied.", "Mara Quell"),
        ("Mara Quell of Siemens said that it was safe.", "Mara Quell"),
        ("Brenn and Varga determined that $8 million was gone.", "Brenn"),
    ],
)
def test_only_who_says_it_is_the_speaker(text, speaker):
    assert read(text, text=text).speaker == speaker


def test_a_pronoun_does_not_mean_a_place():
    text = "Tom Varga moved to Santa Lucia.\n“It was late,” he said."
    assert read("“It was", text=text).speaker == "Tom Varga"


def test_a_time_of_day_is_no_amount_and_per_cent_no_scope():
    parts = read("At", text="At 10:58 p.m. the lake rose by 20 per cent.").structure
    assert (parts.value, parts.unit, parts.scope) == (20, "%", None)


def test_subject_attribute_and_scope():
    parts = read("The final cost").structure
    assert parts.subject == "The final cost of the Orlen Dam"
    assert (parts.attribute, parts.scope) == ("final cost", "including the spillway")


def test_the_time_is_not_the_date_of_the_page():
    assert read("The final cost").structure.time is None
    parts = read("The dam did not").structure
    assert (parts.time, parts.negated) == ("2023", True)


def test_a_measure_is_given_in_its_base_unit():
    reading = read("According to")
    assert (reading.speaker, reading.structure.unit) == ("Water Ministry", "m²")
    assert round(reading.structure.value) == 8_028_963


def test_the_question_chooses_among_values():
    text = "The dam opened on 2 May 2021 and cost $412 million."
    assert read("The", "When did the dam open?", text).structure.value == "2021-05-02"
    assert read("The", "What did the dam cost?", text).structure.value == 412_000_000


def test_openers_and_adjectives_are_no_entities():
    assert read("Meanwhile").entities == ()


@pytest.mark.parametrize(
    ("text", "question", "value"),
    [
        ("Der Damm kostete rund 412 Millionen Euro.", "Was kostete der Damm?", 412_000_000),
        ("大坝于2021年5月2日开通。", "大坝什么时候开通？", "2021-05-02"),
    ],
)
def test_values_are_read_in_other_languages(text, question, value):
    assert read(text, question, text).structure.value == value


def test_the_lexicon_is_where_textblob_has_kept_it():
    assert is_common("Prosecutors") and is_proper("Microsoft") and not is_common("Microsoft")


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            ["she", "said", ",", "“", "”", "Mara", "of", "$5", "May", "2021", "not", "."]
        )
        | st.text(max_size=3),
        max_size=10,
    ).map(" ".join),
    st.sampled_from(["Who said it?", "When?", "How much did it cost?", "Is it 5 km or 6?", ""]),
)
def test_a_value_is_always_in_the_words_of_its_sentence(text, question):
    reading = read_statement(Page(url="file:///a", text=text), 0, len(text), question)
    assert (reading.structure.value_text or "") in text


def test_claims_leave_out_headings_questions_code_and_fragments():
    draft = (
        "# The dam was a mistake\n\nBy Mara Quell\n\n"
        "What did it cost? The dam cost $412 million.\n\n"
        "The facts are these:\n\n- It opened in May 2021\n\n```\nit is = code.\n```\n\nIndeed.\n"
    )
    claims = [draft[start:end] for start, end in split_claims(draft)]
    assert claims == ["The dam cost $412 million.", "It opened in May 2021"]
