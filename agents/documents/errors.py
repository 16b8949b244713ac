"""Why a file is skipped, and the sizes past which it is."""

from ...ontology.errors import GraphResearcherError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 500 * MEGABYTE
"""The largest PDF or docx file, most of which is pictures."""
MAX_TEXT_BYTES = 50 * MEGABYTE
"""The largest Markdown, text or HTML file."""
MAX_UNPACKED_BYTES = 100 * MEGABYTE
"""The most that the text parts of a docx file may unpack to."""
MAX_PAGES = 20_000
"""The most pages of a PDF."""


class Unreadable(GraphResearcherError):
    """A file gives no text. The message is the reason, without the file's name."""


def check_size(size: int, limit: int, what: str) -> None:
    """Refuse a size that is past its limit, and say which limit."""
    if size > limit:
        raise Unreadable(
            f"{what} is {size / MEGABYTE:,.1f} MB, over the limit of {limit // MEGABYTE} MB: "
            "split it into smaller files"
        )
