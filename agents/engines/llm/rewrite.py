"""Has a model write again the sentences that failed their check."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from ...middleware.model import Model
from ..records import Assignment, DraftSentence
from .asking import Step
from .drafts import Written
from .facts import Fact, by_wording, cited, numbers_of, quotes
from .prompt_format import Prompt, compose, inert, request
from .replies import AtMost, Number, Reply

_SPARE = 12


class Rewritten(Written):
    """The new wording of the failed sentence with this number."""

    sentence: Number = None


class RewriteReply(Reply):
    """The second try at the sentences that failed."""

    rewrites: Annotated[list[Rewritten], AtMost(40)]


REWRITE = Step(
    name="rewrite",
    agent="Reporter",
    reply=RewriteReply,
    max_input=9000,
    max_output=4000,
    for_report=True,
)


async def rewrite(model: Model, assignment: Assignment) -> list[DraftSentence]:
    """Return one sentence for each fault: the old one, where the model gave nothing better."""
    drafts = [draft for draft, _ in assignment.faults]
    # A sentence often fails for want of a citation, so some of the other quotes are shown too.
    needed = {id for draft in drafts for id in draft.statements}
    sources = {one.story for one in assignment.statements if one.id in needed}
    own = [one for one in assignment.statements if one.id in needed]
    others = sorted(
        (one for one in assignment.statements if one.id not in needed),
        key=lambda one: one.story not in sources,
    )
    everything = by_wording([*own, *others[:_SPARE]])

    def lay_out(facts: Sequence[Fact]) -> Prompt[Fact]:
        data = quotes(facts)
        for number, (draft, reason) in enumerate(assignment.faults, 1):
            note = " (an inference)" if draft.kind == "inference" else ""
            note = " (a table cell)" if draft.style == "cell" else note
            data += [
                f"Sentence {number}{note}: {inert(draft.text)}",
                f"Cites: {numbers_of(facts, draft.statements)}",
                *(f"Calculation: {inert(json.dumps(vars(one)))}" for one in draft.calculations),
                f"Fault: {inert(reason)}",
            ]
        return Prompt(compose(request(assignment.brief), data), facts)

    shown, reply = await REWRITE.sized(140 * len(drafts)).ask(model, everything, lay_out)
    rewrites = {new.sentence: new for new in reply.rewrites if new.text}
    return [
        replace(
            old,
            text=new.text,
            statements=cited(shown.items, new.cites) or old.statements,
            calculations=new.draft(()).calculations or old.calculations,
            # An inference is checked less strictly, which must be no way out for a finding.
            kind=new.kind if old.kind == "inference" else old.kind,
        )
        if (new := rewrites.get(number))
        else old
        for number, old in enumerate(drafts, 1)
    ]
