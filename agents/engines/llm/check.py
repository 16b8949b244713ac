"""Has a model say whether quotes bear out the meaning of claims."""

from collections.abc import Sequence
from typing import Annotated

from ....ontology.values import ClaimVerdict
from ....store.views.records import StatementView
from ...middleware.model import Model
from ..records import Checked, Claim
from .asking import Step
from .facts import Fact, cited, numbers_of, quotes
from .prompt_format import Prompt, compose, inert, pick
from .replies import AnyCase, AtMost, Number, Numbers, Reply, Text

CLAIMS_PER_REQUEST = 24


class Judged(Reply):
    """The verdict on the claim with this number. The note comes first, to inform the verdict."""

    claim: Number = None
    note: Text | None = None
    verdict: Annotated[ClaimVerdict | None, AnyCase] = None
    supporting: Numbers = []
    contradicting: Numbers = []


class CheckReply(Reply):
    """A verdict for each claim."""

    checks: Annotated[list[Judged], AtMost(CLAIMS_PER_REQUEST)]


CHECK = Step(
    name="check",
    agent="Verifier",
    reply=CheckReply,
    max_input=9000,
    max_output=2400,
    for_report=True,
)


async def check(model: Model, claims: Sequence[Claim]) -> dict[Claim, Checked]:
    """Return verdicts by their claim. The model may have left some out."""
    verdicts = {claim: Checked("unsupported") for claim in claims if not claim.statements}
    open_claims = [claim for claim in dict.fromkeys(claims) if claim.statements]
    step = CHECK.sized(100 * len(open_claims))
    for shown, reply in await step.ask_in_parts(model, open_claims, _lay_out):
        facts = _facts(shown.items)
        for found in reply.checks:
            for claim in pick(shown.items, [found.claim]):
                if checked := _checked(claim, found, facts):
                    verdicts[claim] = checked
    return verdicts


def _facts(claims: Sequence[Claim]) -> list[Fact]:
    """Twins are shown apart unless they read alike: a claim is judged by the very quotes it has."""
    alike: dict[str, dict[str, StatementView]] = {}
    for claim in claims:
        for statement in claim.statements:
            alike.setdefault(Fact((statement,)).quoted(), {})[statement.id] = statement
    return [Fact(tuple(group.values())) for group in alike.values()]


def _lay_out(claims: Sequence[Claim]) -> Prompt[Claim]:
    facts = _facts(claims)
    data = quotes(facts)
    for number, claim in enumerate(claims, 1):
        own = numbers_of(facts, (statement.id for statement in claim.statements))
        note = ", an inference" if claim.inference else ""
        data.append(f"Claim {number} (quotes {own}{note}): {inert(claim.text)}")
        data += [f"Derived: {inert(one.text)}" for one in claim.workings if one.operation != "date"]
        data += [f"Doubt: {inert(claim.doubt)}"] if claim.doubt else []
    return Prompt(compose([], data), claims)


def _checked(claim: Claim, found: Judged, facts: Sequence[Fact]) -> Checked | None:
    """Return the verdict with the claim's own statements, unless it cannot stand."""
    own = tuple(statement.id for statement in claim.statements)
    supporting = tuple(id for id in own if id in cited(facts, found.supporting))
    contradicting = tuple(id for id in own if id in cited(facts, found.contradicting))
    if found.verdict is None or (found.verdict == "contradicted" and not contradicting):
        return None
    if found.verdict == "unsupported":
        supporting = ()
    elif found.verdict != "contradicted" and not found.supporting:
        supporting = tuple(id for id in own if id not in contradicting)
    if found.verdict == "supported" and not supporting:
        return None
    return Checked(found.verdict, supporting, contradicting, found.note or "")
