"""Whether each derived value of the report comes out the same when it is derived again."""

from collections.abc import Iterator

from ..derivations.arithmetic import Refused
from ..derivations.workings import derive
from ..views.report import SentenceView
from .failure import Failure, excerpt


def derivation_failures(sentence: SentenceView) -> Iterator[Failure]:
    """Repeat a sentence's calculations and relative dates from the quotes that it cites."""
    cited = {citation.quote.id: citation.quote for citation in sentence.citations}
    for stored in sentence.workings:
        try:
            if not stored.inputs or any(quote not in cited for quote, _ in stored.inputs):
                raise Refused("its sentence does not cite its quotes")
            again = derive(stored.operation, [(cited[q], words) for q, words in stored.inputs])
            if again != stored:
                raise Refused(f"its quotes give {again.text}")
        except Refused as why:
            message = f"{excerpt(stored.text)} cannot be repeated: {why}."
            yield Failure("derivation", sentence.id, message)
