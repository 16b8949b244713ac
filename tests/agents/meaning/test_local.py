import pytest

from graphresearcher.agents.config import load_settings
from graphresearcher.agents.meaning.catalog import MODELS
from graphresearcher.agents.meaning.choice import choose_meaning
from graphresearcher.store import GraphResearcherError

SOLD = "Kestrel Air sold its fleet to Norlund for $80 million in 2019."


@pytest.fixture
def meaning(local_models):
    return choose_meaning(load_settings())


def test_relevance_needs_no_shared_word(meaning):
    near, far = meaning.relevance("Who bought the planes?", [SOLD, "The soup was cold."])
    assert near > far


def test_an_answer_is_a_span_and_a_text_without_one_scores_low(meaning):
    found, absent = meaning.answers("What was the price?", [f"“Ünï” 大桥 {SOLD}", "It rained."])
    assert f"“Ünï” 大桥 {SOLD}"[found.start : found.end] == "$80 million"
    assert found.score > absent.score + 4


def test_entailment_tells_who_did_what(meaning):
    true, swapped = meaning.entailment(
        [(SOLD, "Norlund bought the fleet."), (SOLD, "Norlund sold its fleet to Kestrel Air.")]
    )
    assert true.entails > 0.9 and swapped.entails < 0.1


def test_long_and_empty_texts_are_read(meaning):
    long, empty = meaning.answers("What was the price?", [SOLD * 200, ""])
    assert long and empty is None


def test_other_languages_are_read_plainly(meaning):
    text = "Die Brücke kostete 412 Millionen Euro."
    (found,) = meaning.answers("Wie viel hat die Brücke gekostet?", [text])
    assert not meaning.understands(text) and text[found.start : found.end] == "412 Millionen Euro"


def test_a_damaged_model_says_how_to_mend_it(tmp_path):
    for model in MODELS:
        model.path(tmp_path).mkdir()
    with pytest.raises(GraphResearcherError, match="models remove"):
        choose_meaning(load_settings(local_models=str(tmp_path))).relevance("What?", [SOLD])
