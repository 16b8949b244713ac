"""Whatever a text holds, its sentences and quotes lie at their offsets."""

import random
from itertools import pairwise

import pytest

from graphresearcher.agents.documents.passages import passages_of
from graphresearcher.agents.engines.offline.extract import extract
from graphresearcher.agents.engines.records import Brief, QueryView
from graphresearcher.agents.meaning.plain import PlainMeaning
from graphresearcher.agents.search.base import SearchQuery
from graphresearcher.agents.search.chunks import read_chunks
from graphresearcher.agents.search.ranking import rank
from graphresearcher.agents.text.context import with_context
from graphresearcher.agents.text.sentences import split_sentences
from graphresearcher.ontology.text import normalise, one_line
from tests.support.searching import page

PIECES = [
    *[
        "dam",
        "cost",
        "He",
        "She",
        "It",
        "They",
        "said",
        "Dr.",
        "U.S.",
        "e.g.",
        "3.5",
        "€412",
        "million",
        "Ida",
        "Lund",
        "Straße",
        "İ",
        "ﬁ",
    ],
    *[
        "大桥",
        "造价",
        "。",
        "「橋」",
        "です",
        "😀",
        "👩\u200d🔬",
        "é",
        "𝔘",
        "\u200b",
        "\xa0",
        "\u3000",
        "שלום",
        "½",
    ],
    *[
        ".",
        ".",
        ".",
        "!",
        "?",
        ",",
        ":",
        ";",
        "“",
        "”",
        '"',
        "(",
        ")",
        ".)",
        "…",
        "-",
        "•",
        "1.",
        "#",
    ],
    *("\n", "\n\n", "\t", "  ", "\r\n"),
]


def awkward_text(seed, size):
    chance = random.Random(seed)
    pieces = chance.sample(PIECES, 30) + ["dam"]
    return normalise(
        "".join(chance.choice(pieces) + chance.choice(["", " ", " "]) for _ in range(size))
    )


@pytest.mark.parametrize("seed", range(60))
def test_sentences_are_in_order_and_lose_no_letter(seed):
    text = awkward_text(seed, 400)
    spans = split_sentences(text)
    assert all(one[1] <= other[0] for one, other in pairwise(spans))
    sentences = [text[start:end] for start, end in spans]
    assert all(one == one.strip() and 0 < len(one) <= 900 and "\n" not in one for one in sentences)
    assert [*filter(str.isalpha, "".join(sentences))] == [*filter(str.isalpha, text)]
    for start, end in spans:
        left, right = with_context(text, start, end)
        assert 0 <= left <= start and end <= right <= len(text)


@pytest.mark.parametrize("seed", range(6))
def test_quotes_from_any_chunk_are_whole_sentences_of_the_page(seed):
    source = page(awkward_text(seed, 12_000), "long")
    chunks = read_chunks(source)
    assert len(chunks) > 1 and "".join(chunk.text for chunk in chunks) == source.text
    sentences = {
        one.text for chunk in chunks for one in passages_of(source, chunk.start, chunk.end)
    }
    passages = rank([source], SearchQuery("dam"), 30)
    assert passages and {passage.text for passage in passages} <= sentences
    query = QueryView(id="q", text="dam", origin="question")
    extracts = extract(PlainMeaning(), Brief(question="dam"), query, passages)
    assert extracts
    for each in extracts:
        ((start, end),) = each.spans
        assert each.text == one_line(source.text[start:end])
        assert any(start <= passage.start and passage.end <= end for passage in passages)
