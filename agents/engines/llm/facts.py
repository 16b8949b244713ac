"""Shows statements to a model: twins as one, in an order that depends on their content alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ....ontology.values import Standing
from ....store.derivations.workings import date_workings
from ....store.views.records import WEAK, StatementView
from ...turns import interleave
from ..records import DraftConflict, Inquiry, QueryView
from .prompt_format import byline, inert, pick, titled
from .replies import weight

_MOST_ANSWERS = 8
_MOST_BYLINES = 3
_MOST_WORDINGS = 2
_STANDINGS: dict[Standing | None, str] = {
    "alleged": "an allegation",
    "testified": "testimony",
    "estimated": "an estimate",
    "denied": "a denial",
    "found": "a finding",
}


@dataclass(frozen=True)
class Fact:
    """Statements that say the same. The first is shown for all of them."""

    statements: tuple[StatementView, ...]

    @property
    def ids(self) -> tuple[str, ...]:
        """The ids of its statements."""
        return tuple(statement.id for statement in self.statements)

    @property
    def words(self) -> str:
        """The quotes of its first statement."""
        return " … ".join(inert(quote.text) for quote in self.statements[0].said)

    def summary(self) -> str:
        """Return what it says, and where. Its speaker is added if the text does not name them."""
        text, speaker = self.statements[0].text, self.statements[0].speaker
        unnamed = speaker and not any(word in text for word in speaker.split())
        note = f"; speaker: {inert(speaker)}" if speaker and unnamed else ""
        if any(quote.cell and quote.cell in text for quote in self.statements[0].quotes):
            note += f"; under: {inert(under)}" if (under := self._under()) else ""
        return f"{inert(text)} ({self._sources()}{note})"

    def quoted(self) -> str:
        """Return its quotes, with notes on all else that a sentence about them may say."""
        first = self.statements[0]
        notes = {
            "source": self._sources(),
            "title": next((quote.title for quote in first.quotes), None),
            "under": self._under(),
            "speaker": first.speaker,
            "about": ", ".join(self._names()),
            "dates": ", ".join(
                f"{one.inputs[0][1]} = {one.result}" for one in date_workings(first.quotes)
            ),
            "standing": _STANDINGS.get(first.structure.standing),
        }
        return f"“{self.words}” ({'; '.join(f'{k}: {inert(v)}' for k, v in notes.items() if v)})"

    def _under(self) -> str:
        labels = (one for q in self.statements[0].said for one in q.under if one != q.title)
        return " > ".join(dict.fromkeys(labels))

    def _names(self) -> list[str]:
        """Return those whom it is about, if its quotes name them only for short or not at all."""
        first = self.statements[0]
        shown = f"{self.words} {first.speaker} {first.quotes[0].title}"
        return [name for name in first.entities if name not in shown]

    def _sources(self) -> str:
        names = dict.fromkeys(
            byline(quote) + (", weak source" if quote.quality < WEAK else "")
            for statement in self.statements
            for quote in statement.quotes
        )
        return " / ".join(list(names)[:_MOST_BYLINES])


def _content(statement: StatementView) -> tuple[str, ...]:
    return (statement.text, *(f"{byline(quote)} {quote.text}" for quote in statement.said))


def by_relevance(statements: Iterable[StatementView]) -> list[StatementView]:
    """Sort statements: those that a person pinned, then the most relevant."""
    return sorted(statements, key=lambda s: (not s.pinned, -s.relevance, _content(s)))


def gather(statements: Iterable[StatementView]) -> list[Fact]:
    """Group twins, keeping the order in which they first come."""
    groups: dict[str, dict[str, StatementView]] = {}
    for statement in statements:
        groups.setdefault(statement.twin or statement.id, {}).setdefault(statement.id, statement)
    return [Fact(tuple(group.values())) for group in groups.values()]


def by_wording(statements: Iterable[StatementView]) -> list[Fact]:
    """Group only the twins whose quotes read alike, and keep a few wordings of each fact."""
    every = list(statements)
    kept: list[Fact] = []
    for fact in gather(one for one in every if not any(_within(one, other) for other in every)):
        alike: dict[str, list[StatementView]] = {}
        for statement in fact.statements:
            alike.setdefault(Fact((statement,)).words, []).append(statement)
        kept += [Fact(tuple(group)) for group in alike.values()][:_MOST_WORDINGS]
    return kept


def _within(statement: StatementView, other: StatementView) -> bool:
    """Whether a statement's quotes are only a part of another's, who says them alike."""
    if statement.pinned or statement.speaker not in (None, other.speaker):
        return False
    inside = all(
        any(q.document == o.document and o.start <= q.start < q.end <= o.end for o in other.quotes)
        for q in statement.quotes
    )
    own, others = (sum(len(q.text) for q in one.quotes) for one in (statement, other))
    return inside and own < others and {*statement.conflicts} <= {*other.conflicts}


def in_order(queries: Iterable[QueryView]) -> list[QueryView]:
    """Sort queries: the question, then by their words."""
    return sorted(queries, key=lambda query: (query.origin != "question", query.text))


def in_turns(queries: Iterable[QueryView]) -> list[StatementView]:
    """Take the best of each query in turn, so that trimming a prompt starves none of them."""
    columns = (by_relevance(query.statements) for query in in_order(queries))
    return interleave(columns)


def direct_answers(inquiry: Inquiry) -> list[StatementView]:
    """Return what was found for a question for one fact, if some of it answers outright.

    That spares the calls which appraise the search and outline the report.
    """
    found = in_turns(inquiry.queries)
    is_simple = inquiry.brief.form == "fact" and len(inquiry.queries) == 1
    is_answered = is_simple and any(one.relevance >= weight(3) for one in found)
    return found[:_MOST_ANSWERS] if is_answered else []


def cited(facts: Sequence[Fact], numbers: Iterable[int | None]) -> tuple[str, ...]:
    """Return the ids of the statements behind these numbers."""
    return tuple(id for fact in pick(facts, numbers) for id in fact.ids)


def numbers_of(facts: Sequence[Fact], ids: Iterable[str]) -> str:
    """Return the numbers under which these statements are shown, as "[1] [4]"."""
    wanted = set(ids)
    return " ".join(f"[{n}]" for n, fact in enumerate(facts, 1) if wanted.intersection(fact.ids))


def summaries(
    facts: Sequence[Fact], title: str = "Statements", *, quoted: bool = False
) -> list[str]:
    """List what the facts say, and if asked their quotes too."""
    lines: list[str] = []
    for number, fact in enumerate(facts, 1):
        lines.append(f"[{number}] {fact.summary()}")
        if quoted and fact.words != inert(fact.statements[0].text):
            lines.append(f"Quote: “{fact.words}”")
    return titled(title, lines)


def quotes(facts: Sequence[Fact]) -> list[str]:
    """List the facts' quotes."""
    return titled("Quotes", (f"[{n}] {fact.quoted()}" for n, fact in enumerate(facts, 1)))


def by_severity(conflicts: Iterable[DraftConflict]) -> list[DraftConflict]:
    """Sort conflicts, those that matter most first."""
    return sorted(conflicts, key=lambda conflict: (-conflict.severity, conflict.point))


def known_conflicts(conflicts: Iterable[DraftConflict], facts: Sequence[Fact]) -> list[str]:
    """List the known conflicts, with the numbers of the statements on each side."""
    lines: list[str] = []
    for number, conflict in enumerate(by_severity(conflicts), 1):
        sides = (f"{inert(s.label)} {numbers_of(facts, s.statements)}" for s in conflict.sides)
        lines.append(
            f"Conflict {number} ({conflict.kind}), {inert(conflict.point)}: "
            f"{' against '.join(sides)}. {inert(conflict.explanation)}".strip()
        )
    return titled("Known conflicts", lines)
