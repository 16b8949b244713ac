"""The section on where sources disagree. Code writes it, so that no conflict can be left out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...ontology.records import Ruling, Source
from ...ontology.text import one_line
from ...store import GraphManager, Line
from ...store.figures.figure_check import missing_figures
from ...store.phrases import Phrasebook
from ...store.reports.file_names import source_file_names
from ...store.views.conflicts import ConflictView, SideView
from ...store.views.records import StatementView
from ...store.views.statements import statement_view
from ..guards.relatedness import unrelated
from ..inquiry import known_texts

Block = list[Line]
_NAMED = 3  # Sources that a side names; the rest are only counted.


def disagreement_lines(
    graph: GraphManager, conflicts: Sequence[ConflictView], shown: set[str], say: Phrasebook
) -> list[Line]:
    """Describe each conflict and rejection. A quote that is `shown` elsewhere is only cited."""
    blocks = [block for conflict in conflicts for block in _conflict(graph, conflict, shown, say)]
    rejections = [one for one in graph.rulings().values() if one.verdict == "reject"]
    if rejections:
        blocks.append([Line(say("set_aside"), kind="process", style="heading")])
        lines = (_rejection(graph, ruling, say) for ruling in rejections)
        blocks.append(sorted(lines, key=lambda line: line.text))
    return [replace(line, block=n) for n, block in enumerate(blocks) for line in block]


def _conflict(
    graph: GraphManager, conflict: ConflictView, shown: set[str], say: Phrasebook
) -> Iterator[Block]:
    point = conflict.point[:1].upper() + conflict.point[1:]
    yield [Line(point, kind="process", style="heading")]
    for side in conflict.sides:
        yield from _side(graph, side, shown, say)
    cause = Line(say(f"kind_{conflict.kind}"), kind="process")
    statements = [one for side in conflict.sides for one in side.statements]
    if (
        conflict.explanation
        and statements
        and all(one.usable for one in statements)
        and not unrelated(conflict.explanation, known_texts(statements), loosely=True)
    ):
        # It cites one statement a side, unless its figures need the others too.
        leading = [side.statements[0] for side in conflict.sides if side.statements]
        for basis in (leading, statements):
            if not missing_figures(conflict.explanation, known_texts(basis)):
                cause = Line(conflict.explanation, tuple(one.id for one in basis), "inference")
                break
    yield [cause, *(Line(text, kind="process") for text in _decision(conflict, say))]


def _side(graph: GraphManager, side: SideView, shown: set[str], say: Phrasebook) -> Iterator[Block]:
    """Name a side's sources, cite a quote of each, and show one quote of a side that stands."""
    usable = [one for one in side.statements if one.usable]
    quoted = [one for one in usable or side.statements if one.quotes]
    originals = [one for one in quoted if not one.copied] or quoted
    by_source: dict[str, StatementView] = {}
    for one in sorted(originals, key=lambda one: bool(one.relays)):
        by_source.setdefault(one.quotes[0].source, one)
    named = list(by_source.values())[:_NAMED]
    credits = say("comma").join(_credit(graph, one, say) for one in named)
    if not usable:
        gone = all(one.withdrawn for one in side.statements)
        text = say("side_withdrawn" if gone else "side_rejected", label=side.label, sources=credits)
        yield [Line(text, _quotes_of(named), "process", "item")]
        return
    counted = side.support
    count = say(
        "witnesses" if counted.voices < counted.stories else "independent",
        n=counted.independent,
        outlets=counted.stories,
    )
    text = say("side", label=side.label, sources=credits, count=count)
    yield [Line(text, tuple(one.id for one in named), "process", "item")]
    if not any(shown.intersection(_words_of(one)) for one in usable):
        shown.update(_words_of(named[0]))
        yield [Line(one_line(q.text), (named[0].id,), style=q.style) for q in named[0].said]


def _words_of(statement: StatementView) -> list[str]:
    return [one_line(quote.text) for quote in statement.said]


def _quotes_of(statements: Sequence[StatementView]) -> tuple[str, ...]:
    """Return their quotes, to be cited alone: a sentence that uses what is set aside is hidden."""
    return tuple(quote.id for one in statements for quote in one.quotes)


def _credit(graph: GraphManager, statement: StatementView, say: Phrasebook) -> str:
    """Name the source, then whom it cites. It may misquote them, so the words are never theirs."""
    quote = statement.quotes[0]
    name = quote.publisher or quote.title or quote.url
    outlet = f"{name} ({quote.published})" if quote.published else name
    relayed = graph.require(statement.relays, Source) if statement.relays else None
    cited = statement.speaker or (relayed and (relayed.publisher or relayed.title))
    return say("citing", source=outlet, speaker=cited) if cited and cited != name else outlet


def _decision(conflict: ConflictView, say: Phrasebook) -> Iterator[str]:
    ruling = conflict.ruling if conflict.decided else conflict.proposal
    side = conflict.preferred(ruling)
    if conflict.decided and ruling:
        yield say(f"ruled_{ruling.verdict}", label=side.label if side else "")
    elif conflict.open:
        yield say(
            f"proposed_{ruling.verdict if ruling else 'open'}", label=side.label if side else ""
        )
    if conflict.ruling and conflict.ruling.note:
        yield say("note", note=conflict.ruling.note)
    if conflict.review:
        yield say("review")


def _rejection(graph: GraphManager, ruling: Ruling, say: Phrasebook) -> Line:
    """Say what a person has set aside: a source with its address, or a statement with its quote."""
    rejected: list[StatementView] = []
    if source := graph.get_node(ruling.target, Source):
        where = source.public_url or source_file_names(graph).get(source.id, source.url)
        names = filter(None, (source.title, source.publisher, where))
        text = say("distrusted", source=", ".join(names))
    else:
        rejected = [one for one in [statement_view(graph, ruling.target)] if one.quotes]
        text = say("rejected", source=_credit(graph, rejected[0], say) if rejected else "?")
    text = f"{text} {say('note', note=ruling.note)}" if ruling.note else text
    return Line(text, _quotes_of(rejected), "process", "item")
