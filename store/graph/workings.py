"""A derived value with its working."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from ...ontology.records import Derivation
from ...ontology.values import Operation


@dataclass(frozen=True)
class Working:
    """A derived value, which a sentence may state as if it were quoted.

    Attributes:
        inputs: The id of each quote, with the words that were taken from it.
        text: How the result comes about, such as "$290m ÷ $21m = 13.8".
    """

    operation: Operation
    inputs: tuple[tuple[str, str], ...]
    result: str
    text: str

    @classmethod
    def of(cls, stored: Derivation) -> Self:
        """Read a stored one. If an imported file has garbled its inputs, it has none."""
        inputs: tuple[tuple[str, str], ...] = ()
        with suppress(TypeError, ValueError):
            inputs = tuple((str(quote), str(words)) for quote, words in json.loads(stored.inputs))
        return cls(stored.operation, inputs, stored.result, stored.text)
