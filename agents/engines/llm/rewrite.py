"""Has a model write again the sentences that failed their check."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from ...middleware.model import Model
from ..base import Assignment, DraftSentence
from .asking import Step
from .facts import Fact, cited, numbers_of, quotes, wordings
from .prompt_format import Prompt, compose, inert, request
from .replies import AtMost, Number, Reply
from .write import Written


class Rewritten(Written):
    """The new wording of the failed sentence with this number."""

    sentence: Number = None


class RewriteReply(Reply):
    """The second try at the sentences that failed."""

    rewrites: Annotated[list[Rewritten], AtMost(24)]


REWRITE = Step(
    name="rewrite",
    agent="Reporter",
    reply=RewriteReply,
    max_input=4000,
    max_output=1000,
    for_report=True,
)


async def rewrite(model: Model, assignment: Assignment) -> list[DraftSentence]:
    """Return one sentence for each fault: the old one, where the model gave nothing better."""
    drafts = [draft for draft, _ in assignment.faults]
    # A sentence often fails for want of a citation, so the section's other quotes are shown too.
    needed = {id for draft in drafts for id in draft.statements}
    everything = sorted(
        wordings(assignment.statements), key=lambda fact: needed.isdisjoint(fact.ids)
    )

    def lay_out(facts: Sequence[Fact]) -> Prompt[Fact]:
        data = quotes(facts)
        for number, (draft, reason) in enumerate(assignment.faults, 1):
            note = " (an inference)" if draft.kind == "inference" else ""
            note = " (a table cell)" if draft.style == "cell" else note
            data += [
                f"Sentence {number}{note}: {inert(draft.text)}",
                f"Cites: {numbers_of(facts, draft.statements)}",
                f"Fault: {inert(reason)}",
            ]
        return Prompt(compose(request(assignment.brief), data), facts)

    shown, reply = await REWRITE.sized(120 * len(drafts)).ask(model, everything, lay_out)
    rewrites = {new.sentence: new for new in reply.rewrites if new.text}
    return [
        replace(
            old,
            text=new.text,
            statements=cited(shown.items, new.cites) or old.statements,
            # An inference is checked less strictly, which must be no way out for a finding.
            kind=new.kind if old.kind == "inference" else old.kind,
        )
        if (new := rewrites.get(number))
        else old
        for number, old in enumerate(drafts, 1)
    ]
