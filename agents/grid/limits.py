"""How large a grid may be."""

from ...ontology.errors import UsageError
from ...ontology.text import one_line

MAX_ROWS = 500
MAX_COLUMNS = 20
MAX_LABEL = 300


def checked_label(text: str, what: str) -> str:
    """Return a row's or a column's words on one line, or raise UsageError."""
    text = one_line(text)
    if not any(character.isalnum() for character in text):
        raise UsageError(f"A {what} is empty. Give it in words.")
    if len(text) > MAX_LABEL:
        raise UsageError(
            f"A {what} has {len(text):,} characters, and the limit is {MAX_LABEL}. Shorten it."
        )
    return text


def check_size(rows: int, columns: int) -> None:
    """Raise UsageError if a grid would be too large."""
    for count, most, what in ((rows, MAX_ROWS, "rows"), (columns, MAX_COLUMNS, "columns")):
        if count > most:
            raise UsageError(
                f"That makes {count:,} {what}, and the limit is {most}. Split the grid in several."
            )


def too_many_documents() -> str:
    """Return the message for a folder with more documents than a grid may have rows."""
    return (
        f"There are over {MAX_ROWS} documents, which is the limit for a grid's rows. "
        "Give --docs a part of them."
    )
