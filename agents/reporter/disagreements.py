"""The section on where sources disagree. Code writes it, so that no conflict can be left out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...ontology.records import Ruling, Source, Statement
from ...ontology.text import one_line
from ...store import GraphManager, Line
from ...store.figures.figure_check import missing_figures
from ...store.phrases import Phrasebook
from ...store.views.conflicts import ConflictView, SideView
from ...store.views.records import Quote
from ...store.views.statements import statement_view
from ..guards.relatedness import unrelated
from ..inquiry import known_texts

Block = list[Line]
_NAMED = 3  # Sources that a side names; its count tells of the rest.


def disagreement_lines(
    graph: GraphManager, conflicts: Sequence[ConflictView], shown: set[str], say: Phrasebook
) -> list[Line]:
    """Describe each conflict and rejection. A quote that is `shown` elsewhere is only cited."""
    blocks = [block for conflict in conflicts for block in _conflict(conflict, shown, say)]
    rejections = [one for one in graph.rulings().values() if one.verdict == "reject"]
    if rejections:
        blocks.append([Line(say("set_aside"), kind="process", style="heading")])
        texts = sorted(_rejection(graph, ruling, say) for ruling in rejections)
        blocks.append([Line(text, kind="process", style="item") for text in texts])
    return [replace(line, block=n) for n, block in enumerate(blocks) for line in block]


def _conflict(conflict: ConflictView, shown: set[str], say: Phrasebook) -> Iterator[Block]:
    point = conflict.point[:1].upper() + conflict.point[1:]
    yield [Line(point, kind="process", style="heading")]
    for side in conflict.sides:
        yield from _side(side, shown, say)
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


def _side(side: SideView, shown: set[str], say: Phrasebook) -> Iterator[Block]:
    usable = [one for one in side.statements if one.usable]
    told = [one for one in usable or side.statements if one.quotes]
    told = [one for one in told if not one.copied] or told
    names = list(dict.fromkeys(_credit(one.quotes[0], one.speaker) for one in told))
    credits = say("comma").join(names[:_NAMED])
    if not usable:
        gone = all(one.withdrawn for one in side.statements)
        text = say("side_withdrawn" if gone else "side_rejected", label=side.label, sources=credits)
        yield [Line(text, kind="process", style="item")]
        return
    counted = side.support
    count = say(
        "witnesses" if counted.voices < counted.stories else "independent",
        n=counted.independent,
        outlets=counted.stories,
    )
    text = say("side", label=side.label, sources=credits, count=count)
    quoted = [one for one in usable if any(one_line(quote.text) in shown for quote in one.quotes)]
    yield [Line(text, tuple(one.id for one in quoted[:1]), "process", "item")]
    if not quoted:
        shown.update(one_line(quote.text) for quote in usable[0].quotes)
        yield [Line(quote.text, (usable[0].id,), style="quote") for quote in usable[0].quotes]


def _credit(quote: Quote, speaker: str | None = None) -> str:
    outlet = ", ".join(filter(None, (quote.publisher or quote.title or quote.url, quote.published)))
    return f"{speaker} ({outlet})" if speaker and speaker != quote.publisher else outlet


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


def _rejection(graph: GraphManager, ruling: Ruling, say: Phrasebook) -> str:
    if source := graph.get_node(ruling.target, Source):
        text = say(
            "distrusted",
            source=", ".join(filter(None, (source.title or source.url, source.publisher))),
        )
    else:
        statement = statement_view(graph, graph.require(ruling.target, Statement).id)
        text = say("rejected", source=_credit(statement.quotes[0]) if statement.quotes else "?")
    return f"{text} {say('note', note=ruling.note)}" if ruling.note else text
