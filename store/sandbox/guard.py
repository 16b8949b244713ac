"""Keeps a query from writing and from reaching the network."""

from ...ontology.terms import PREFIXES
from ...ontology.text import normalise
from ..errors import SparqlError
from .child.parsing import Problem, find_problem


class InvalidQueryError(SparqlError):
    """The query is invalid. A syntax error has a `line` and a `column`, from 1."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(normalise(problem.message))
        self.line = problem.line
        self.column = problem.column


def check_query(text: str) -> None:
    """Raise unless the text is a query without SERVICE. It parses it, in this process."""
    if problem := find_problem(text, PREFIXES):
        raise InvalidQueryError(problem)
