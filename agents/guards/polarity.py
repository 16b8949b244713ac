"""A text says yes where its quotes say yes, and no where they say no."""

from collections.abc import Sequence

from ..text.contradiction import opposite_clause
from ..text.cues import cue
from ..text.negation import Clause, clauses, denies, doubly_negated, opposed
from ..text.opposites import opposite_words
from ..text.tagging import has_verb
from ..text.terms import terms

_ALIKE = 0.6


def _is_new_denial(denial: Clause, quoted: str) -> bool:
    """Whether a clause is negated although the quotes say nothing negative on its matter."""
    if denial.negator is None:
        return False
    negative = [clause for clause in clauses(quoted) if clause.negative]
    if denial.head and denial.head[0] in terms(quoted):
        return not any(denial.terms & clause.terms for clause in negative)
    return not negative


def changed_negation(text: str, quotes: Sequence[str], inference: bool) -> str | None:
    """Return how a sentence adds, drops or reverses a negation of its quotes, or None."""
    joined = "\n".join(quotes)
    if dropped := denies(joined, text):
        return f"it drops the negation of “{dropped.text}”"
    if opposite_words(text, joined) and (reverse := opposite_clause(text, joined)):
        return f"it says the opposite of “{reverse}”"
    if changed := doubly_negated(text, joined):
        return f"it changes the negation in “{changed.text}”"
    added = denies(text, joined)
    # An inference may say what does not follow, as long as no quote says that it does.
    if not (added or inference):
        added = next((clause for clause in clauses(text) if _is_new_denial(clause, joined)), None)
    return f"it adds a negation that the quotes lack: “{added.text}”" if added else None


def label_negation(text: str, known: Sequence[str]) -> str | None:
    """Return why a heading or note goes against all known texts on its matter, or None."""
    for own in clauses(text):
        if cue("undecided").search(own.text) or not (own.negator or has_verb(own.text)):
            continue
        least = max(2, _ALIKE * len(own.terms))
        near = [
            c.text for each in known for c in clauses(each) if len(own.terms & c.terms) >= least
        ]
        # "Does not include" is a fair word for "excluding".
        if near and all(opposed(own.text, c) and not opposite_words(own.text, c) for c in near):
            return f"it changes the negation of “{near[0]}”"
    return None
