"""Has a model write one section of the report, from numbered quotes or from checked findings."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby

from ...middleware.errors import BadReply
from ...middleware.model import Model
from ...turns import interleave
from ..records import Assignment, DraftConflict, DraftSentence, Premise
from .asking import Step
from .drafts import WriteReply, drafts_of
from .facts import Fact, by_relevance, by_severity, by_wording, cited, gather, numbers_of, quotes
from .prompt_format import Item, Prompt, bulleted, compose, inert, pick, request, titled
from .prompts import parts

_MOST_TOLD = 8
_LONGEST_TOLD = 300
_SHORT = 1400  # The tokens of a reply for which no length is set.
_PER_WORD = 4  # With the JSON around it, and some to spare.

WRITE = Step(
    name="write",
    agent="Reporter",
    reply=WriteReply,
    max_input=14_000,
    max_output=7000,
    for_report=True,
)


async def write(model: Model, assignment: Assignment) -> list[DraftSentence]:
    """Return the section's sentences and cells. A sentence that cites nothing is dropped."""
    if not assignment.statements:
        return []
    drafts = await (_from_premises if assignment.premises else _from_quotes)(model, assignment)
    # The evidence may well hold no dated event, and nothing to compare.
    if not drafts and assignment.kind not in ("table", "timeline"):
        raise BadReply("The model wrote no sentence that cites a quote.")
    return drafts


async def _from_quotes(model: Model, assignment: Assignment) -> list[DraftSentence]:
    opening = gather(by_relevance(assignment.answer))[:_MOST_TOLD]
    told = [fact.statements[0].text for fact in opening]

    def lay_out(facts: Sequence[Fact]) -> Prompt[Fact]:
        others = numbers_of(facts, assignment.told_elsewhere)
        return _prompt(
            assignment,
            facts,
            *bulleted("The opening has told (not to be cited)", told, _LONGEST_TOLD),
            *quotes(facts),
            *([f"Another section tells: {others}"] if others else []),
            *titled("Different answers", _differences(assignment.conflicts, facts)),
        )

    everything = by_wording(assignment.statements)
    shown, reply = await _step(assignment, len(everything)).ask(model, everything, lay_out)
    return drafts_of(reply, partial(cited, shown.items))


async def _from_premises(model: Model, assignment: Assignment) -> list[DraftSentence]:
    def lay_out(some: Sequence[Premise]) -> Prompt[Premise]:
        chosen = set(some)
        ordered = [one for one in assignment.premises if one in chosen]
        lines = ["Findings:"]
        for section, group in groupby(enumerate(ordered, 1), lambda pair: pair[1].section):
            lines.append(f"From the section: {inert(section)}")
            lines += [f"[{n}] {inert(p.text)}{' (an inference)' * p.inference}" for n, p in group]
        return _prompt(assignment, ordered, *lines)

    def cite(numbers: Iterable[int]) -> tuple[str, ...]:
        return tuple(id for one in pick(shown.items, numbers) for id in one.statements)

    # If not all fit, each section keeps its first findings.
    sections = (list(group) for _, group in groupby(assignment.premises, lambda one: one.section))
    in_turns = interleave(sections)
    shown, reply = await _step(assignment, len(in_turns)).ask(model, in_turns, lay_out)
    return drafts_of(reply, cite, [n for n, one in enumerate(shown.items, 1) if one.inference])


def _step(assignment: Assignment, items: int) -> Step[WriteReply]:
    per_word = _PER_WORD * (2 if assignment.kind in ("table", "timeline") else 1)
    return WRITE.sized(min(200 * items, max(_SHORT, per_word * assignment.length)))


def _prompt(assignment: Assignment, items: Sequence[Item], *material: str) -> Prompt[Item]:
    """Put what to write above the material."""
    part = assignment.kind or "section"
    if assignment.opening:
        part = "summary" if assignment.premises else "opening"
    options = {
        "Write": parts()[part],
        "Length": assignment.length and f"about {assignment.length} words",
        "The user's instructions": assignment.brief.instructions,
        "Rewrite its present text as the user asks": assignment.instruction,
    }
    head = [f"{name}: {inert(value, None)}" for name, value in options.items() if value]
    data = [
        *([] if assignment.opening else [f"Title: {inert(assignment.title)}"]),
        *([f"Purpose: {inert(assignment.purpose)}"] if assignment.purpose else []),
        *bulleted("Other sections", assignment.elsewhere),
        *bulleted("Its present text", assignment.present),
        *material,
    ]
    return Prompt(compose([*request(assignment.brief), *head], data), items)


def _differences(conflicts: Sequence[DraftConflict], facts: Sequence[Fact]) -> Iterator[str]:
    """Name only the quotes on each side: labels may hold figures that this section cannot cite."""
    for conflict in by_severity(conflicts):
        sides = [shown for side in conflict.sides if (shown := numbers_of(facts, side.statements))]
        if sides:
            others = ["other sources"] if len(sides) < len(conflict.sides) else []
            yield f"- {inert(conflict.point)} ({conflict.kind}): {' against '.join(sides + others)}"
