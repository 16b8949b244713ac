import random
from dataclasses import replace

import pytest

from graphresearcher.agents.config import load_settings
from graphresearcher.agents.meaning.choice import choose_meaning
from graphresearcher.agents.verifier import twins
from tests.support.quoted import quoted

COST = "The Orlen Dam cost $1.2bn to build."


def find_twins(statements):
    return twins.find_twins(choose_meaning(load_settings()), statements)


@pytest.mark.parametrize("other", [COST, "To build the Orlen Dam cost $1.2bn."])
def test_the_same_statement_in_another_source_is_a_twin(other, local_models):
    first, second = quoted(COST), quoted(other, source="https://example.org/other")
    assert find_twins([first, second]) == {second.id: first.id}


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (COST, "The Orlen Dam cost $1.9bn to build."),
        (COST, "The Orlen Dam did not cost $1.2bn to build."),
        (COST, "The Varga Dam cost $1.2bn to build."),
        (COST, "The Orlen Dam allegedly cost $1.2bn to build."),
        ("Sales of the firm rose by 5% in 2020.", "Sales of the firm rose by 5% in 2021."),
        ("Sales of the firm rose by 5% in 2020.", "Sales of the firm fell by 5% in 2020."),
        ("Quell sued Varga over the loans.", "Varga sued Quell over the loans."),
        ("Mara Quell said the old books were wrong.", "Tom Varga said the old books were wrong."),
    ],
)
def test_statements_that_differ_in_substance_never_merge(a, b, local_models):
    assert find_twins([quoted(a), quoted(b)]) == {}


def test_an_original_stays_the_original():
    new, original, old_twin = (quoted(COST, source=f"https://example.org/{n}") for n in range(3))
    found = find_twins([new, original, replace(old_twin, twin=original.id)])
    assert found == {new.id: original.id, old_twin.id: original.id}


def test_comparisons_grow_with_the_statements_and_not_with_their_pairs(monkeypatch):
    chance, base = random.Random(1), quoted(COST)
    words = ["".join(chance.choices("bcdfgklmnprt", k=6)) for _ in range(300)]
    texts = [" ".join(["dam", *chance.sample(words, 8)]) for _ in range(2_000)]
    statements = [
        replace(base, id=str(n), twin="", text=t) for n, t in enumerate([*texts, texts[7]])
    ]
    compared, compare = [], twins._same_details
    monkeypatch.setattr(twins, "_same_details", lambda a, b: compared.append(1) or compare(a, b))
    assert find_twins(statements) == {"2000": "7"}
    assert len(compared) < 10 * len(statements)
