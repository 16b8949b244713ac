"""Who wrote a document and when, as its first lines say."""

import re
from collections.abc import Iterable
from itertools import takewhile

from ...ontology.values import PartialDate
from ..text.dates import read_date, read_dates
from .metadata import DOI, Metadata, split_authors

_OWN_DOI = re.compile(rf"(?:\bdoi:? ?|doi\.org/)({DOI.pattern})", re.IGNORECASE)
_DATE_LABEL = re.compile(
    r"(?:(?P<revised>(?:last )?(?:revised|updated|modified))|(?:report )?date|dated|issued"
    r"|published(?: online)?|publication date|arXiv:\S+ \[\S+\])?(?: on)?:?[ |]*(?:[a-z]+day,? )?",
    re.IGNORECASE,
)
_TIME = re.compile(r",?(?: (?:at )?\d\d?:\d\d[\w: ]{0,12})?[ .]*")
_BYLINE = re.compile(
    r"(?:By|Authors?:|Written by|Prepared [Bb]y:?) ((?:[^\W\d_]|[ .,;&'’-]){4,200})"
)
_OPENING_LINES = 8
_FIRST_PAGE = 4_000
_OPENING = 20_000
_REGISTRANT = re.compile(r"([^\n|]{2,80}?)[\s|]*\(Exact name of ", re.IGNORECASE)
_FORM = re.compile(r"\bFORM (\d{1,2}-[A-Z]{1,2}(?:/A)?)\b", re.IGNORECASE)
_PERIOD = re.compile(r"(fiscal year|period) ended:? (\w+ \d\d?), ?(\d{4})", re.IGNORECASE)


def filing_cover(text: str) -> Metadata:
    """Name a filing with the SEC by its cover, for its properties are those of a filing agent."""
    cover = text[:_FIRST_PAGE]
    form = _FORM.search(cover)
    company = _REGISTRANT.search(cover) if form else None
    if not (company and form):
        return Metadata()
    name, period = company[1].strip(), _PERIOD.search(cover)
    end = read_date(f"{period[2]}, {period[3]}") if period else None
    ended = f", {period[1].lower()} ended {end}" if period and end else ""
    return Metadata(title=f"{name} Form {form[1].upper()}{ended}", publisher=name, authors=(name,))


def confirmed(saved: PartialDate | None, text: str) -> PartialDate | None:
    """Return the day on which a file was made, if its opening names that year, or one just past."""
    years = {int(year) for year in re.findall(r"\b(?:19|20)\d\d\b", text[:_OPENING])}
    year = int(saved[:4]) if saved else 0
    is_early = saved is not None and saved[5:7] <= "04"
    return saved if year in years or (is_early and year - 1 in years) else None


def from_first_page(text: str, *, is_printed: bool) -> Metadata:
    """Return the date, authors and DOI that stand at the top of a text."""
    lines = [line.strip("| ") for line in text[:_FIRST_PAGE].split("\n") if line]
    bylines = (found[1] for found in map(_BYLINE.fullmatch, lines[:_OPENING_LINES]) if found)
    authors = split_authors(next((one for one in bylines if _is_names(one)), ""))
    # Among several, within a sentence or after the text has begun, a DOI is of a cited work.
    top = lines if is_printed else takewhile(lambda line: not _is_sentence(line), lines)
    dois = {found[1] for line in top if len(line) < 200 for found in _OWN_DOI.finditer(line)}
    doi = dois.pop() if len(dois) == 1 else None
    return Metadata(published=date_line(lines[:_OPENING_LINES]), authors=authors, doi=doi)


def date_line(lines: Iterable[str]) -> PartialDate | None:
    """Return the date of revision, or else the only date that has a line of its own."""
    dates: set[PartialDate] = set()
    for line in lines:
        found = read_dates(line) if len(line) < 80 else ()
        if len(found) == 1 and found[0].month and _TIME.fullmatch(line, found[0].end):
            label = _DATE_LABEL.fullmatch(line[: found[0].start])
            date = read_date(line[found[0].start :])
            if label and date and label["revised"]:
                return date
            if label and date:
                dates.add(date)
    return dates.pop() if len(dates) == 1 else None


def _is_sentence(line: str) -> bool:
    return line.count(" ") > 4 and line.endswith((".", "!", "?", "”", '"'))


def _is_names(words: str) -> bool:
    return all(word[0].isupper() or len(word) <= 3 for word in words.split()) and words[0].isupper()
