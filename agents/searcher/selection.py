"""Chooses what a model reads in a round: the best documents whole, and long ones by their parts."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from ...ontology.layout import Span
from ..documents.page import Page
from ..documents.passages import Passage, passages_of
from ..middleware.tokens import estimate
from ..search.chunks import read_chunks
from ..text.context import with_context

_WHOLE = 16_000  # Characters up to which a document is one part,
_PART = 2_000  # and the size of a longer one's parts.
_NUMBERING = 4  # Tokens that a sentence's number takes.
_DAMPING = 3  # Keeps a passage at the very top from outvoting several good ones.
_SURE = 4  # The best passages of each query, which come before all whole documents.
_SECOND_LOOK = 3  # The best passages of a follow-up query, which may be shown again.

Part = tuple[Page, Span]
Rankings = Sequence[Sequence[Passage]]
"""One query's shortlist, in each of the orders that BM25 and a reranker give it."""


def tokens_of(sentences: Iterable[Passage]) -> int:
    """Return about how many tokens these sentences take in a prompt."""
    return sum(estimate(one.text) + _NUMBERING for one in sentences)


def select(
    shortlists: Sequence[Rankings],
    already_read: Mapping[Page, Sequence[Span]],
    tokens: int,
    excerpt_share: float,
    *,
    in_passing: Collection[Page] = (),
) -> list[list[Passage]]:
    """Return the sentences to read, in groups that belong together, the most promising first.

    A share of the tokens goes to good passages of the documents that there is no room for,
    or that treat the subject only `in_passing`.
    The very best passages are shown even if they have been read.
    """
    groups: list[list[Passage]] = []
    taken = {page: list(spans) for page, spans in already_read.items()}
    spent = 0

    def take(sentences: Iterable[Passage], limit: float, *, again: bool = False) -> None:
        nonlocal spent
        chosen = {one for group in groups for one in group} if again else ()
        new = [s for s in sentences if (s not in chosen if again else not is_in(s, taken))]
        cost = tokens_of(new)
        if new and spent + cost <= limit:
            spent += cost
            groups.append(new)
            taken.setdefault(new[0].page, []).extend((one.start, one.end) for one in new)

    whole = tokens * (1 - excerpt_share)
    for place, passage in _in_turns(shortlists):
        if place < _SURE:  # However little the other queries care for its document.
            take(_in_context(passage), whole / 2)
    for page, span in _ranked_parts(shortlists):
        if spent < whole * 0.95 and page not in in_passing:
            take(passages_of(page, *span), whole)
    for place, passage in _in_turns(shortlists):
        # What was passed over for the earlier queries may answer this one.
        again = place < _SECOND_LOOK and is_in(passage, already_read)
        if spent + tokens_of([passage]) <= tokens and (again or not is_in(passage, taken)):
            take(_in_context(passage), tokens, again=again)
    return groups


def batches(groups: Sequence[Sequence[Passage]], size: int) -> list[list[Passage]]:
    """Pack the sentences into calls of up to this size. A document that fits is not split."""
    by_page: dict[Page, list[Passage]] = {}
    for sentence in (one for group in groups for one in group):
        by_page.setdefault(sentence.page, []).append(sentence)
    packed: list[list[Passage]] = []
    loads: list[int] = []
    for sentences in by_page.values():
        for piece in _pieces(sorted(sentences, key=lambda one: one.start), size):
            cost = tokens_of(piece)
            place = next((n for n, load in enumerate(loads) if load + cost <= size), len(loads))
            if place == len(loads):
                packed.append([])
                loads.append(0)
            packed[place] += piece
            loads[place] += cost
    return packed


def _pieces(sentences: Sequence[Passage], size: int) -> Iterator[list[Passage]]:
    piece: list[Passage] = []
    load = 0
    for sentence in sentences:
        cost = tokens_of([sentence])
        if piece and load + cost > size:
            yield piece
            piece, load = [], 0
        piece.append(sentence)
        load += cost
    yield piece


def _ranked_parts(shortlists: Sequence[Rankings]) -> list[Part]:
    """Fuse the rankings: passages vote for their part, and each query then votes for its parts."""
    scores: dict[Part, float] = {}
    for rankings in shortlists:
        votes: dict[Part, float] = {}
        for ranking in rankings:
            seen: Counter[Part] = Counter()
            for place, passage in enumerate(ranking):
                part = _part_of(passage)
                seen[part] += 1
                votes[part] = votes.get(part, 0) + 1 / (place + _DAMPING) / seen[part]
        for place, part in enumerate(sorted(votes, key=lambda one: -votes[one]), 1):
            scores[part] = scores.get(part, 0) + 1 / place
    return sorted(scores, key=lambda one: -scores[one])


def _in_turns(shortlists: Sequence[Rankings]) -> list[tuple[int, Passage]]:
    placed = (pair for rankings in shortlists for one in rankings for pair in enumerate(one))
    return sorted(placed, key=lambda pair: pair[0])


def _part_of(passage: Passage) -> Part:
    parts = _parts(passage.page)
    return passage.page, parts[bisect_right(parts, passage.start, key=lambda span: span[0]) - 1]


@lru_cache(maxsize=256)
def _parts(page: Page) -> list[Span]:
    if len(page.text) <= _WHOLE:
        return [(0, len(page.text))]
    return [(chunk.start, chunk.end) for chunk in read_chunks(page, _PART)]


def _in_context(passage: Passage) -> list[Passage]:
    """Return a passage with the neighbours without which it cannot be understood."""
    page, span = _part_of(passage)
    start, end = passage.start, passage.end
    if passage.cell:  # Its row has the other periods.
        start, end = page.text.rfind("\n", 0, start), max(end, page.text.find("\n", end))
    else:
        start, end = with_context(page.text, start, end)
    return [one for one in passages_of(page, *span) if one.start < end and start < one.end]


def is_in(passage: Passage, stretches: Mapping[Page, Sequence[Span]]) -> bool:
    """Say whether a passage starts within one of its page's stretches."""
    return any(start <= passage.start < end for start, end in stretches.get(passage.page, ()))
