"""The local models check a language model that approves its own work."""

import pytest

from tests.support.commands import asserted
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
