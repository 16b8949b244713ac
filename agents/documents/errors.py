"""Why a file is skipped, and the sizes past which it is."""

from ...ontology.errors import GraphResearcherError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 500 * MEGABYTE
"""The largest file of a format that may hold pictures or attachments."""
MAX_TEXT_BYTES = 50 * MEGABYTE
"""The largest Markdown, text, HTML or CSV file, and the most text from a file of any format."""
MAX_UNPACKED_BYTES = 200 * MEGABYTE
"""The most that the text parts of an office file or e-book may unpack to."""
MAX_PAGES = 20_000
"""The most pages of a PDF."""
MAX_SCANNED_PAGES = 500
"""The most pages of one file that are read by OCR, which takes seconds for each."""
MAX_PIXELS = 80_000_000
"""The largest picture."""
MAX_CELLS = 3_000_000
"""The most cells of a table or sheet, empty ones between the others included."""

ENCRYPTED = "it is encrypted: save a copy without the password"


class Unreadable(GraphResearcherError):
    """A file gives no text. The message is the reason, without the file's name."""


def check_size(size: int, limit: int, what: str) -> None:
    """Refuse a size that is past its limit, and say which limit."""
    if size > limit:
        raise Unreadable(
            f"{what} is {size / MEGABYTE:,.1f} MB, over the limit of {limit // MEGABYTE} MB: "
            "split it into smaller files"
        )
