"""Chooses the sentences that a model reads for a query, and lists them under their sources."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

from ....ontology.layout import Span
from ...documents.page import Page
from ...documents.passages import Passage, passages_of
from ...text.context import with_context
from ...text.dates import read_dates, years_in
from ...text.names import is_personal
from ...text.speakers import read_speaker
from ...text.wordlists import word_patterns
from .prompt_format import Prompt, byline, compose, inert

_REACH = 3
_INTRODUCED = 15  # The best passages, whose background is looked up.
_YEAR_REACH = 20  # Sentences over which a story may go on without naming its year again.


def with_neighbours(passages: Sequence[Passage]) -> list[Passage]:
    """Return the passages and the sentences around them, those most worth reading first."""
    ranked = sorted(passages, key=lambda p: (-p.score, p.text, byline(p.page, title=True), p.start))
    sentences: dict[Page, list[Span]] = {}
    candidates: list[tuple[int, Passage]] = []
    for rank, passage in enumerate(ranked, 1):
        page = passage.page
        if page not in sentences:
            sentences[page] = [(one.start, one.end) for one in passages_of(page)]
        spans = sentences[page]
        before = bisect_right(spans, passage.start, key=lambda span: span[1])
        after = bisect_left(spans, passage.end, key=lambda span: span[0])
        start, end = passage.start, passage.end
        if not passage.cell:
            start, end = with_context(page.text, start, end)
        candidates.append((rank, passage))
        for side in (spans[:before][::-1][:_REACH], spans[after : after + _REACH]):
            for distance, (left, right) in enumerate(side, 1):
                # The neighbour of a good passage is worth more than a poor passage.
                place = rank if start <= left and right <= end else (rank + 1) * 3**distance
                candidates.append((place, Passage(page, left, right)))
        background = _background(passage, spans[:before]) if rank <= _INTRODUCED else ()
        candidates += [(2 * (rank + 1), Passage(page, *span)) for span in background]
    chosen: dict[tuple[Page, int], Passage] = {}
    for _, passage in sorted(candidates, key=lambda candidate: candidate[0]):
        chosen.setdefault((passage.page, passage.start), passage)
    return list(chosen.values())


def _background(passage: Passage, earlier: Sequence[Span]) -> Iterator[Span]:
    """Yield the sentences further up that introduce its speaker, and that last name a year."""
    text = passage.page.text
    speaker = read_speaker(text, passage.start, passage.end)
    if speaker and is_personal(speaker) and speaker not in passage.text:
        mentions = [(start, end) for start, end in earlier if speaker in text[start:end]]
        role = word_patterns("leaning")["role"]
        yield from ([span for span in mentions if role.search(text, *span)] or mentions)[:1]
    if read_dates(passage.text) and not years_in(passage.text):
        yield from [span for span in earlier[-_YEAR_REACH:] if years_in(text[slice(*span)])][-1:]


def in_reading_order(sentences: Sequence[Passage]) -> list[Passage]:
    """Sort sentences by their source, the first named first, and then by their place in it."""
    urls = list(dict.fromkeys(sentence.page.url for sentence in sentences))
    return sorted(
        sentences,
        key=lambda sentence: (urls.index(sentence.page.url), sentence.page.volume, sentence.start),
    )


def sentence_prompt(
    head: Sequence[str], above: Sequence[str], sentences: Sequence[Passage]
) -> Prompt[Passage]:
    """Return a prompt that numbers the sentences in reading order, below the lines `above`."""
    ordered = in_reading_order(sentences)
    return Prompt(compose(head, [*above, *listing(ordered)]), ordered)


def listing(sentences: Sequence[Passage]) -> list[str]:
    """Number sentences that are in reading order, and mark where text is left out."""
    lines: list[str] = []
    for _, group in groupby(enumerate(sentences, 1), key=lambda pair: pair[1].page.url):
        end, context = None, ""
        for number, sentence in group:
            if end is None:
                lines.append(f"Source: {byline(sentence.page, title=True)}")
            elif not sentence.cell and sentence.page.text[end : sentence.start].strip():
                lines.append("…")
            labels = (one for one in sentence.context.split(" > ") if one != sentence.page.title)
            if (under := " > ".join(labels)) not in ("", context):
                lines.append(f"Under: {inert(context := under)}")
            lines.append(f"[{number}] {inert(sentence.text)}")
            end = sentence.end
    return lines
