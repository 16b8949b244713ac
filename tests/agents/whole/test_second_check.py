"""The local models check a language model that approves its own work."""

import pytest

from graphresearcher.agents.config import load_settings
from graphresearcher.agents.engines.llm.second_check import second_check
from graphresearcher.agents.engines.records import Checked, Claim
from graphresearcher.agents.meaning.choice import choose_meaning
from tests.support.commands import asserted
from tests.support.quoted import quoted
from tests.support.research import write_document

QUOTE = "The city paid Norlund Steel €412 million for the Varn bridge."


@pytest.mark.parametrize(
    ("sentence", "stands"),
    [
        ("Norlund Steel received €412 million from the city for the Varn bridge.", True),
        ("The Varn bridge cost €412 million, and the auditors were secretly bribed.", False),
        ("Norlund Steel paid the city €412 million for the Varn bridge.", False),
        ("The city refused to pay Norlund Steel for the Varn bridge.", False),
    ],
)
def test_only_what_the_quotes_entail_is_reported(
    local_models, research, serve_model, docs, sentence, stands
):
    write_document(docs, "audit.md", "The cost of the bridge", "Audit Office", "2024-05-02", QUOTE)

    def write(asked, reply):
        cites = [number for number, text in asked.quotes().items() if text == QUOTE]
        own = {"paragraphs": [{"sentences": [{"text": sentence, "cites": cites}]}]}
        return own if cites else reply

    def approve(asked, reply):
        return {"checks": [{"claim": c["claim"], "verdict": "supported"} for c in reply["checks"]]}

    serve_model(write=write, rewrite=lambda asked, reply: {"rewrites": []}, check=approve)
    told = asserted(research("--depth", "quick", question="What was paid for the Varn bridge?"))
    assert QUOTE in told and (sentence in told) is stands


def refusal(text, **how):
    claim = Claim(text, (quoted(QUOTE), quoted("The ferry stopped running in May.")), **how)
    return second_check(choose_meaning(load_settings()), {claim: Checked("supported")})[claim].note


def test_a_fact_within_an_argument_or_a_cell_is_held_against_its_quote(local_models):
    argued = "The bridge is the larger burden, because {} €412 million."
    true, swapped = "the city paid Norlund Steel", "Norlund Steel paid the city"
    assert not refusal(argued.format(true), inference=True, loose=True)
    assert swapped in refusal(argued.format(swapped), inference=True, loose=True)
    assert swapped in refusal(f"Varn bridge, Funding: {swapped} €412 million", loose=True)


def test_a_refusal_names_the_words_to_mend(local_models):
    note = refusal("The city paid for the Varn bridge, and officials secretly bribed auditors.")
    assert note.endswith("officials, secretly, bribed, auditors.")
