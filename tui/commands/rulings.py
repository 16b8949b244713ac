"""The commands that show conflicts and rule on them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from ...ontology.errors import UsageError
from ...ontology.terms import short_id
from ...ontology.text import one_line
from ...ontology.values import Verdict
from . import options
from .headless import open_session, update_report
from .terminal import tell

if TYPE_CHECKING:
    from ...store.views.conflicts import ConflictView

_undo = click.option("--undo", is_flag=True, help="Take back your last ruling on it.")
_note = click.option("--note", help="Your grounds, which the report records.")


@click.command()
@options.research_id
@click.option("--json", "as_json", is_flag=True, help="Print the conflicts as JSON.")
def conflicts(research: str | None, as_json: bool) -> None:
    """Show where the sources disagree, the worst first."""
    from ...store.views.conflicts import conflict_views

    with options.workspace().read(research) as graph:
        views = conflict_views(graph)
    if as_json:
        import json
        from dataclasses import asdict

        from ...store.views.result import conflict_result

        click.echo(json.dumps([asdict(conflict_result(one)) for one in views], ensure_ascii=False))
    elif views:
        click.echo(
            "\n\n".join("\n".join(_conflict_lines(one, n)) for n, one in enumerate(views, 1))
        )
    else:
        tell("No conflict was found in this research.")


@click.command()
@click.argument("conflict")
@options.research_id
@click.option("--prefer", type=int, metavar="N", help="Prefer side N, and set the others aside.")
@click.option("--both", is_flag=True, help="All sides hold.")
@click.option("--neither", is_flag=True, help="Set all sides aside.")
@_undo
@_note
@options.engine
def rule(
    conflict: str,
    research: str | None,
    prefer: int | None,
    both: bool,
    neither: bool,
    undo: bool,
    note: str | None,
    **flags: Any,
) -> None:
    """Rule on a conflict, and have the report follow.

    CONFLICT is its number or the start of its id, as `conflicts` shows them.
    """
    from ...store.naming import find_conflict

    given: dict[Verdict, bool] = {"prefer": prefer is not None, "both": both, "neither": neither}
    verdicts: list[Verdict] = [verdict for verdict, chosen in given.items() if chosen]
    if len(verdicts) + undo > 1 or not (verdicts or undo or note is not None):
        raise UsageError("Give one of --prefer N, --both, --neither and --undo, or only --note.")
    with open_session(research, flags) as session:
        target = find_conflict(session.graph, conflict)
        if verdicts:
            session.editor.rule(target, verdicts[0], prefer, note)
        elif not undo:
            session.editor.note(target, note or "")
        elif not session.editor.undo(target):
            raise UsageError("You have made no ruling on this conflict, so there is none to undo.")
        update_report(session)


@click.command()
@click.argument("target", metavar="SOURCE|STATEMENT")
@options.research_id
@_undo
@_note
@options.engine
def distrust(target: str, research: str | None, undo: bool, note: str | None, **flags: Any) -> None:
    """Set a source or a statement aside, and have the report follow.

    Name a source by its number in the references, its URL, its path or its id, and a statement by
    its id. The start of an id will do.
    """
    from ...agents.text.urls import canonical_url
    from ...ontology.records import Source, Statement
    from ...store.naming import find_source_or_statement

    with open_session(research, flags) as session:
        found = find_source_or_statement(session.graph, canonical_url(target) or target)
        if undo:
            session.editor.restore(found)
        else:
            session.editor.reject(found, note)
            node = session.graph.get_node(found, Source) or session.graph.require(found, Statement)
            tell(
                f"Set aside: {node.url if isinstance(node, Source) else node.text}\n"
                "References are numbered anew. To take it back: graphresearcher distrust "
                f"{short_id(found)} --undo --id {short_id(session.graph.id)}"
            )
        update_report(session)


def _conflict_lines(conflict: "ConflictView", number: int) -> Iterator[str]:
    state = "look again" if conflict.review else "open" if conflict.open else "settled"
    details = f"{conflict.kind}, {state}, id {short_id(conflict.id)}"
    yield f"{number}. {one_line(conflict.point)}  [{details}]"
    for side in conflict.sides:
        yield f"   Side {side.position}: {one_line(side.label)} ({side.support})"
        shown: set[str] = set()
        for statement in side.statements:
            for quote in statement.said:
                who = (statement.speaker, quote.publisher or quote.title, quote.published)
                credit = one_line(", ".join(filter(None, who)))
                credit += f"; statement {short_id(statement.id)}"
                words = one_line(quote.text)
                yield f"      {'The same words' if words in shown else f'“{words}”'} ({credit})"
                shown.add(words)
    for title, ruling in (("Proposal", conflict.proposal), ("Your ruling", conflict.ruling)):
        if ruling:
            side = conflict.preferred(ruling)
            verdict = f"prefer side {side.position}" if side else ruling.verdict
            yield f"   {title}: {verdict}. {one_line(ruling.note or '')}".rstrip()
