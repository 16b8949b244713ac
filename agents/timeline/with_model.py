"""Has a model pick events and match their accounts. Code works out every date."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

from ...ontology.text import one_line
from ...store.views.records import Quote, StatementView
from ..documents.passages import Passage
from ..engines.llm.asking import Step
from ..engines.llm.excerpts import in_reading_order, sentence_prompt
from ..engines.llm.prompt_format import Prompt, compose, inert, language_line, pick
from ..engines.llm.replies import AtMost, Numbers, OptionalText, Reply, Text
from ..engines.offline.statements import statement_of
from ..guards.faults import fault
from ..middleware.model import Model
from .accounts import DraftAccount
from .dating import Dating, dates_in, dates_of, heading_date
from .grouping import AccountText

_MOST_EVENTS = 30


class PickedEvent(Reply):
    """An event, with the numbers of the sentences that tell it."""

    sentences: Annotated[Numbers, AtMost(3)] = []
    text: Text = ""
    when: OptionalText = None


class EventsReply(Reply):
    """The events in some sentences."""

    events: Annotated[list[PickedEvent], AtMost(_MOST_EVENTS)]


class Group(Reply):
    """The numbers of the accounts of one event."""

    accounts: Numbers = []


class GroupsReply(Reply):
    """The events that have several accounts."""

    groups: Annotated[list[Group], AtMost(60)]


EVENTS = Step(name="events", agent="Searcher", reply=EventsReply, max_input=4000, max_output=2500)
SAME = Step(
    name="same_events", agent="Verifier", reply=GroupsReply, max_input=12000, max_output=1200
)


async def read_accounts(
    model: Model, subject: str, language: str, passages: Sequence[Passage]
) -> list[DraftAccount]:
    """Return the events that these passages tell of."""
    lay_out = partial(sentence_prompt, [f"Subject: {inert(subject)}", language_line(language)], ())
    parts = await EVENTS.ask_in_parts(model, in_reading_order(passages), lay_out)
    return [
        _grounded(event, [one for one in cited if one.page == cited[0].page])
        for shown, reply in parts
        for event in reply.events
        if (cited := pick(shown.items, event.sentences))
    ]


async def match_accounts(
    model: Model, accounts: Sequence[AccountText], known: int
) -> list[list[int]]:
    """Return groups of indexes. No group has two of the first `known`, which are events already."""
    sources = list(dict.fromkeys(one.source for one in accounts))

    def lay_out(indexes: Sequence[int]) -> Prompt[int]:
        lines = (
            f"[{n}] {one.time or 'undated'}, source {sources.index(one.source) + 1}: "
            + inert(one.text)
            for n, one in enumerate((accounts[index] for index in indexes), 1)
        )
        return Prompt(compose([], lines), indexes)

    in_order = sorted(range(len(accounts)), key=lambda n: accounts[n].time or "9999")
    left, groups = set(in_order), list[list[int]]()
    for shown, reply in await SAME.ask_in_parts(model, in_order, lay_out):
        for group in reply.groups:
            members = [n for n in pick(shown.items, group.accounts) if n in left]
            members = [*[n for n in members if n < known][:1], *(n for n in members if n >= known)]
            left.difference_update(members)
            groups += [members] if members else []
    return [*groups, *([n] for n in sorted(left))]


def _grounded(event: PickedEvent, cited: Sequence[Passage]) -> DraftAccount:
    """Keep the model's wording if its quotes bear it out, and else quote the sentence."""
    extract = statement_of(cited[0], 0.5)
    (start, _), (_, end) = extract.spans[0], extract.spans[-1]
    more = (span for one in cited[1:] for span in one.spans if not start <= span[0] < end)
    spans = tuple(sorted({*extract.spans, *more}))
    page = extract.page
    quotes = tuple(
        Quote(id="", text=page.text[a:b], title=page.title, publisher=page.publisher)
        for a, b in spans
    )
    said = StatementView(id="", text="", quotes=quotes, speaker=extract.speaker)
    text = event.text if event.text and not fault(event.text, [said]) else extract.text
    return DraftAccount.of(replace(extract, spans=spans, text=text), _dating(event.when, cited))


def _dating(when: str | None, cited: Sequence[Passage]) -> Dating | None:
    """Return the date in the words that the model names, or else that of the heading."""
    for passage in cited if when else ():
        words = (when or "").casefold()
        named = [
            one
            for one in dates_of(passage)
            if one.words.casefold() in words or words in one.words.casefold()
        ]
        if len(named) > 1 and words in one_line(passage.text).casefold():
            named = dates_in(when or "", named[0].relative_to)[:1]
        if named:
            return named[0]
    return heading_date(cited[0])
