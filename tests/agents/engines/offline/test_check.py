import pytest

from graphresearcher.agents.engines.base import Claim
from graphresearcher.agents.engines.offline.check import check
from tests.support.quoted import quoted

COST = quoted("The Orlen Dam cost $412 million and opened on 2 May 2021.")
FRAUD = quoted("The city auditor found no evidence of fraud.")
BUILDER = quoted("The spillway was designed by Mara Quell.")
ALL = (COST, FRAUD, BUILDER)


@pytest.mark.parametrize(
    ("claim", "deciding"),
    [
        ("The Orlen Dam cost about $400 million.", [COST]),
        ("The Orlen Dam opened in 2021, and Mara Quell designed the spillway.", [COST, BUILDER]),
        ("The auditor found no fraud.", [FRAUD]),
    ],
)
def test_a_supported_claim_cites_only_what_decides_it(claim, deciding):
    checked = check(Claim(claim, ALL))
    assert (checked.verdict, set(checked.supporting)) == ("supported", {s.id for s in deciding})


@pytest.mark.parametrize(
    ("claim", "against", "words"),
    [
        ("The Orlen Dam cost $500 million.", COST, "$412 million"),
        ("The Orlen Dam opened in June 2021.", COST, "2 May 2021"),
        ("The auditor found fraud.", FRAUD, "no evidence of fraud"),
        ("The spillway was designed by Tom Varga.", BUILDER, "Mara Quell"),
    ],
)
def test_a_contradicted_claim_is_shown_the_other_words(claim, against, words):
    checked = check(Claim(claim, ALL))
    assert (checked.verdict, checked.contradicting) == ("contradicted", (against.id,))
    assert words in checked.note


def test_a_partly_supported_claim_is_told_what_is_missing():
    checked = check(Claim("The Orlen Dam opened in May 2021 near Toronto.", ALL))
    assert (checked.verdict, checked.supporting) == ("partly", (COST.id,))
    assert "Toronto" in checked.note


def test_a_claim_on_which_sources_disagree_cites_both():
    other = quoted("The Orlen Dam cost $365 million.")
    checked = check(Claim("The Orlen Dam cost $412 million.", (COST, other)))
    assert checked.verdict == "partly"
    assert (checked.supporting, checked.contradicting) == ((COST.id,), (other.id,))


@pytest.mark.parametrize(
    ("claim", "said"),
    [
        (
            "Siemens bought Orlen in 2021.",
            ["Siemens bought a mill in 2021.", "Orlen grew in 2021."],
        ),
        ("Varga was sentenced to 25 years.", ["Varga may be sentenced to up to 40 years."]),
        ("Varga is guilty of fraud.", ["Varga will learn whether he is guilty of fraud."]),
    ],
)
def test_the_right_words_in_the_wrong_places_bear_nothing_out(claim, said):
    assert check(Claim(claim, tuple(map(quoted, said)))).verdict != "supported"


def test_one_source_may_spread_a_fact_over_its_sentences():
    said = ("Siemens bought Orlen.", "That was in 2021.")
    own = tuple(quoted(text, source="file:///a") for text in said)
    assert check(Claim("Siemens bought Orlen in 2021.", (*own, FRAUD))).verdict == "supported"


def test_an_allegation_does_not_bear_out_a_plain_fact():
    charge = quoted("Prosecutors allege that Tom Varga moved the money abroad.")
    checked = check(Claim("Tom Varga moved the money abroad.", (charge,)))
    assert checked.verdict == "partly"
    assert "allegation" in checked.note


@pytest.mark.parametrize("statements", [ALL, ()])
def test_a_claim_that_no_quote_speaks_of_is_unsupported(statements):
    checked = check(Claim("Drivers went on strike over night shifts.", statements))
    assert (checked.verdict, checked.supporting) == ("unsupported", ())


@pytest.mark.parametrize(
    ("claim", "said", "verdict"),
    [
        (
            "The Varn Dam opened on 2 May 2021.",
            "The Orlen Dam opened on 2 May 2021.",
            "unsupported",
        ),
        ("The Orlen Dam is 2,000 metres long.", "The Orlen Dam is 2 km long.", "supported"),
        ("The Orlen Dam is 3,000 metres long.", "The Orlen Dam is 2 km long.", "contradicted"),
        (
            "The Orlen Dam's chief engineer was Tom Varga.",
            "The dam is new. Its chief engineer was Mara Quell.",
            "contradicted",
        ),
    ],
)
def test_a_plain_case_gets_a_plain_verdict(claim, said, verdict):
    assert check(Claim(claim, (quoted(said),))).verdict == verdict


@pytest.mark.parametrize(
    ("did", "verdict"), [("admitted using", "contradicted"), ("used", "partly")]
)
def test_a_denial_is_cited_beside_the_testimony(did, verdict):
    charge = quoted("Mara Quell testified that Siemens used cheap steel.", source="file:///a")
    denial = quoted("Siemens denied using cheap steel.", source="file:///a")
    checked = check(Claim(f"Siemens {did} cheap steel.", (charge, denial)))
    assert (checked.verdict, checked.contradicting) == (verdict, (denial.id,))
