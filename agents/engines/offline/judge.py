"""Finds conflicts: two answers to one question that are neither equal nor entail each other."""

from collections.abc import Sequence
from decimal import Decimal

from ....ontology.structure import Structure
from ....store.views.records import WEAK, StatementView
from ....store.views.statements import support
from ...meaning.base import Meaning
from ...text.agreement import agree, comparable
from ...text.dates import read_dates
from ...text.quantities import read_value
from ...text.questions import answer_form, is_compound, narrowing_words
from ...text.terms import terms
from ...text.wording import is_negated
from ..records import ANSWERS, DraftConflict, Inquiry, QueryView
from .answers import candidates, once, parts
from .causes import Side, explain, is_weak
from .labels import are_other_cells
from .scores import log_odds
from .stance import stances

# Each further source is another chance of a stray answer. So the log-odds by which another
# answer may trail the best start wide for two sources, and narrow as there are more.
_TRAILING = 25.0
_CLOSE = 1.0
_POSSIBLE = 0.1
_TOPICAL = -8.0  # The log-odds that the best answer needs.
_LISTING = 1.5  # A source with two different answers this close is listing different things.
_CONTRADICTS = 0.9
_SOURCES = 6


def judge(meaning: Meaning, inquiry: Inquiry) -> list[DraftConflict]:
    """Return the conflicts on each part of the question, the most severe first."""
    found: list[DraftConflict] = []
    for part in parts(inquiry.queries):
        sides = _sides(meaning, part, candidates(inquiry.queries, part))
        weak = [side for side in sides if is_weak(side, sides)]
        sound = [side for side in sides if side not in weak]
        # A weak source's answer needs a ruling of its own.
        groups = [sound, [*sound[:1], *weak]] if weak and len(sound) > 1 else [sides]
        found += [explain(meaning, part, group) for group in groups if len(group) > 1]
    return sorted(found, key=lambda conflict: -conflict.severity)


def differ(question: str, a: StatementView, b: StatementView) -> bool:
    """Say whether two statements give answers of one kind that are not the same."""
    if not (a.answer and b.answer):
        return False
    x, y = read_value(a.answer), read_value(b.answer)
    if _kind(x) != _kind(y) or not comparable(x, y) or agree(x, y):
        return False
    if _kind(x) != "words":
        return True
    asked = set(terms(question))
    ours, theirs = (set(terms(one.answer or "", "en")) - asked for one in (a, b))
    told_by_both = ours <= set(terms(b.text)) or theirs <= set(terms(a.text))
    return bool(ours and theirs) and ours.isdisjoint(theirs) and not told_by_both


def is_description(statement: StatementView) -> bool:
    """Say whether a statement's answer is neither an amount, a date nor a name."""
    answer = (statement.answer or "").removeprefix("the ")
    return _kind(read_value(answer)) == "words" and not answer[:1].isupper()


def _kind(answer: Structure) -> str:
    if isinstance(answer.value, Decimal):
        return "amount"
    return "date" if read_dates(answer.value_text or "") else "words"


def _sides(meaning: Meaning, part: QueryView, statements: Sequence[StatementView]) -> list[Side]:
    form = answer_form(part.text)
    if form == "briefing" or not statements or log_odds(statements[0].relevance) < _TOPICAL:
        return []
    by_source: dict[str, list[StatementView]] = {}
    for statement in statements:
        by_source.setdefault(statement.quotes[0].source, []).append(statement)
    best = [own[0] for own in by_source.values()]
    if form == "yes_no":
        # A story often tells an accusation and its denial together.
        denials = [one for one in statements if one.structure.standing == "denied"]
        sides = _yes_and_no(meaning, part.text, once([*best[:_SOURCES], *denials]))
    elif is_compound(part.text) and len(best) > 2:
        return []  # Its sources answer different steps.
    else:
        single = [own[0] for own in by_source.values() if not _is_listing(part.text, own)]
        sides = _different_answers(meaning, part.text, single, len(best))
    return sides if len(sides) > 1 else _contradiction(meaning, best, form == "yes_no")


def _is_listing(question: str, own: Sequence[StatementView]) -> bool:
    least = max(0, log_odds(own[0].relevance) - _LISTING)
    return any(
        log_odds(one.relevance) >= least and differ(question, own[0], one) for one in own[1:]
    )


def _different_answers(
    meaning: Meaning, question: str, statements: Sequence[StatementView], sources: int
) -> list[Side]:
    """Group each source's answer with those that agree, and keep the groups close to the best."""
    groups: list[list[StatementView]] = []
    for statement in (one for one in statements if one.answer):
        if groups and are_other_cells(groups[0][0], statement):
            continue
        same = next((each for each in groups if not differ(question, each[0], statement)), None)
        if same is None:
            groups.append([statement])
        elif statement.relevance >= ANSWERS and agree(
            *(read_value(one.answer or "") for one in (same[0], statement))
        ):
            same.append(statement)
    if not groups:
        return []
    # A weak source does not set the standard for the others.
    best = next((g for g in groups if any(one.quotes[0].quality >= WEAK for one in g)), groups[0])
    return [
        Side(group[0].answer or "", tuple(group))
        for group in groups
        if group is best or _competes(meaning, question, best[0], group[0], sources)
    ]


def _competes(
    meaning: Meaning, question: str, best: StatementView, other: StatementView, sources: int
) -> bool:
    """Say whether a different answer is good enough to stand against the best."""
    score, own = log_odds(best.relevance), log_odds(other.relevance)
    if _kind(read_value(best.answer or "")) == "amount":
        ours, theirs = (narrowing_words(question, one.text, "noun") for one in (best, other))
        if ours != theirs:
            return False
    if sources > 2 and (is_description(best) or is_description(other)):
        return False  # Among many sources, two reasons or descriptions mostly add to each other.
    if score - own <= _CLOSE:
        return True
    if score - own <= _TRAILING / max(1, sources - 1) ** 2:
        # A doubtful answer challenges a sure one only if its passage entails it.
        pair = (other.text, f"{question} {other.answer}.")
        return (own >= 0) == (score >= 0) or meaning.entailment([pair])[0].entails >= _POSSIBLE
    if own < 0 or not (best.answer and other.answer):
        return False
    # Otherwise the two sentences must say the same, but for their answers.
    swapped = other.text.replace(other.answer, best.answer)
    premise, claim = sorted((best.text, swapped), key=len, reverse=True)
    return meaning.entailment([(premise, claim)])[0].entails >= 0.5


def _yes_and_no(meaning: Meaning, question: str, best: Sequence[StatementView]) -> list[Side]:
    said = stances(meaning, question, [one.text for one in best])
    sides = [
        Side(label, tuple(one for one, stance in zip(best, said, strict=True) if stance == label))
        for label in dict.fromkeys(filter(None, said))
    ]
    counts = [support(side.statements).independent for side in sides]
    # One voice against several is more often a misreading than a dispute.
    return sides if counts and 2 * min(counts) >= max(counts) else []


def _contradiction(meaning: Meaning, best: Sequence[StatementView], polar: bool) -> list[Side]:
    """Compare whole sentences, where there are just two sources or the best one is a denial."""
    if len(best) < 2 or not (len(best) == 2 or is_negated(best[0].text)):
        return []
    first, second = best[:2]
    a, b = first.answer, second.answer
    if a and b and (agree(read_value(a), read_value(b)) or (a in second.text and b in first.text)):
        return []
    are_amounts = all(isinstance(one.structure.value, Decimal) for one in (first, second))
    if not polar and are_amounts:  # The model sees a contradiction in any two figures.
        return []
    both = meaning.entailment([(first.text, second.text), (second.text, first.text)])
    if max(one.contradicts for one in both) < _CONTRADICTS:
        return []
    labels = [one.text for one in (first, second)]
    if polar and is_negated(first.text) != is_negated(second.text):
        labels = ["No" if is_negated(text) else "Yes" for text in labels]
    return [Side(label, (one,)) for label, one in zip(labels, (first, second), strict=True)]
