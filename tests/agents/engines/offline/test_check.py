"""Claims against their quotes, with the local models and plainly."""

import pytest

from graphresearcher.agents.api import check

SOURCE = (
    "Arvo Metals paid Delmont Shipping $22 million for berths in 2021."
    " The court sided with Delmont Shipping in its case against Arvo Metals."
    " Profit at Arvo Metals was $310 million, down from $355 million a year before.\n\n"
    'Arvo Metals is led by Piet Sommer. "We expect a calmer year," said its treasurer, Lena Haug.'
    "\n\nAfter the move, the yard's rent fell to $800. Since the flood, the yard's rent is $450."
)
FALSE = [
    "Delmont Shipping paid Arvo Metals $22 million in 2021.",
    "The court sided with Arvo Metals in its case against Delmont Shipping.",
    "Profit at Arvo Metals was $355 million, down from $310 million a year before.",
    '"We expect a calmer year," said Piet Sommer.',
    "Arvo Metals paid Delmont Shipping $22 million for berths, and the judge was bribed.",
    "Arvo Metals did not pay Delmont Shipping $22 million for berths in 2021.",
]
COPIED = "Since the flood, the yard's rent is $450."
REWORDED = [
    "Delmont Shipping received $22 million from Arvo Metals.",
    "Lena Haug is the treasurer.",
]


def verdicts(claims, docs):
    return [one.verdict for one in check("\n\n".join(claims), docs=[docs], engine="offline").claims]


def test_the_models_approve_rewordings_and_no_false_claim(folder, local_models):
    found = verdicts([COPIED, *REWORDED, *FALSE], folder(SOURCE))
    assert found[:3] == ["supported"] * 3 and "supported" not in found[3:]
    assert found[-2:] == ["partly", "contradicted"]


def test_plain_reading_approves_only_what_is_nearly_verbatim(folder):
    found = verdicts([COPIED, *REWORDED, *FALSE], folder(SOURCE))
    assert found[0] == "supported" and "supported" not in found[1:]


@pytest.mark.parametrize("claim", ["The tide was not high.", "The quay is 70 metres long."])
def test_plain_reading_sees_a_flipped_negation_or_another_figure(folder, claim):
    assert verdicts([claim], folder("The tide was high. The quay is 90 metres long.")) == [
        "contradicted"
    ]
