"""What code keeps out of a report, whatever a model writes or approves."""

import re
from collections.abc import Sequence

from ...ontology.text import one_line
from ...store.derivations.workings import date_workings, spelled
from ...store.figures.figure_check import missing_figures
from ...store.tables.rounding import with_rounded_figures
from ...store.views.records import StatementView
from ..text.language import detect_language
from ..text.tagging import has_verb, is_common
from ..text.terms import WORD
from ..text.wording import is_negated, negates, repeats
from ..text.wordlists import word_lists
from .attribution import repeated_without_credit
from .cells import misread_cell
from .details import missing_dates, unsupported_figures
from .names import missing_names, names_within

_MARKUP = re.compile(
    r"!\[|\]\s?[(\[:]|\[\^?\d[\d, –-]*\]|<[a-z/!?][^>]*>|<[a-z]+[\s/]|&#?\w+;|`|\*\*|__|~~"
    r"|(?<!\w)\*\w[^*]*\*|^\s*(?:#{1,6}\s|>\s)|\b(?:javascript|data|mailto|file):\S",
    re.IGNORECASE | re.MULTILINE,
)
_QUOTATION = re.compile(
    r'„([^“”]*)[“”]|“([^”]*)”|"([^"]*)"|«([^»]*)»|»([^«]*)«|「([^」]*)」'
    r"|(?<!\w)['‘](\w.*?\S)['’](?!\w)"
)

_WITHOUT = re.compile(r"\bwithout\b", re.IGNORECASE)
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060]")
_ADDRESS = re.compile(
    r"(?:(?i:[a-z][a-z+.-]{1,15}://|www\.)\S+|(?<![\w.-])[\w.+-]+@[\w-]+\.\S+"
    r"|(?<![\w.-])(?:[\w-]+\.)+(?:[a-z]{2,}|COM|NET|ORG)\b(?:/\S*)?)",
    re.ASCII,
)


def fault(
    text: str,
    statements: Sequence[StatementView],
    *,
    inference: bool = False,
    row: str | None = None,
    question: str = "",
    results: Sequence[str] = (),
    documents: Sequence[str] = (),
) -> str | None:
    """Return why a sentence may not stand on its statements' quotes, or None if it may.

    A detail may come from the quotes, their sources' titles, publishers and dates, their relative
    dates, or the `results` that code has calculated. A name may also come from their headings, the
    statements' entities or the `question`. A table's cell comes with the text of its `row`.

    Given the quotes' whole `documents`, it allows what only a check of meaning can settle: a name
    from elsewhere in them, and a source's date for an event.
    """
    evidence = [quote for statement in statements for quote in statement.said]
    if not evidence:
        return "it cites no quote"
    quotes = [_as_read(quote.text) for quote in evidence]
    written, text = text, _as_read(text)
    labels = [label for quote in evidence for label in (quote.title, quote.publisher) if label]
    rounded = [*with_rounded_figures(text, (quote.cell for quote in evidence)), *results]
    published = [quote.published for quote in evidence if quote.published]
    people = [name for one in statements for name in (*one.entities, one.speaker) if name]
    above = [label for quote in evidence for label in quote.under]
    named = [*quotes, *labels, *above, *people, *filter(None, [question])]
    dates = [one.result for one in date_workings(evidence)]
    language = _language(text)
    # The question's "late 2023" holds for sources of that year.
    years = [date[:4] for date in published if date[:4] in question]
    if documents:
        years += map(spelled, published)
        named += names_within(text, language, documents)
    derived = rounded + dates
    own_language = [quote for quote in quotes if detect_language(quote) == language]
    # A translation spells names and quotations in its own way, so the engine checks those.
    monolingual = len(own_language) == len(quotes) or language == detect_language(" ".join(quotes))
    return (
        _link_or_markup(text, quotes + labels)
        or _lacking("date", missing_dates(text, quotes + labels + above + dates + years, published))
        or _lacking("figure", unsupported_figures(text, quotes + labels + rounded))
        or _lacking(
            "figure",
            missing_figures(written, [*(q.text for q in evidence), *labels, *published, *derived]),
        )
        or misread_cell(text, statements)
        or _lacking("name", missing_names(text, named, language) if own_language else [])
        or _changed_negation(text, quotes, is_cell=row is not None)
        or _lacking("quotation", _misquoted(text, quotes + labels) if monolingual else [])
        or (None if inference or row else repeated_without_credit(text, statements))
    )


def label_fault(text: str, known: Sequence[str]) -> str | None:
    """Return why a heading, label or note may not stand beside the known texts, or None."""
    text, known = _as_read(text), [_as_read(each) for each in known]
    language = _language(text, known)
    is_assertion = has_verb(text) and not re.search(r"\?|^[Ww]hether\b", text)
    comparable = any(detect_language(each) == language for each in known)
    return (
        _link_or_markup(text, known)
        or _lacking("date", missing_dates(text, known, ()))
        or _lacking("figure", unsupported_figures(text, known))
        or _lacking(
            "name", missing_names(text, known, language, heading=True) if comparable else []
        )
        or _lacking("quotation", _misquoted(text, known) if comparable else [])
        or (_changed_negation(text, known) if is_assertion else None)
    )


def _changed_negation(text: str, known: Sequence[str], *, is_cell: bool = False) -> str | None:
    """Catch a quote that is repeated with the opposite sense. Reworded ones are left to NLI."""
    affirmed = _WITHOUT.sub("with", text)
    if is_cell and not is_negated(text) and not text.endswith("."):
        return None  # A few words can name what a quote denies.
    if affirmed != text and not is_negated(affirmed):
        # A source has many other ways to say "without", so only its very opposite counts.
        is_changed = any(repeats(one, affirmed) for one in known)
    else:
        is_changed = any(negates(one, text) for one in known)
    if is_changed and not any(repeats(one, text) for one in known):
        return "it adds or drops a negation"
    return None


def _language(text: str, beside: Sequence[str] = ()) -> str:
    """Return a text's language. One too short to tell is taken for English only on some sign."""
    language, lists = detect_language(text), word_lists("function_words")
    words = set(WORD.findall(text.lower()))
    if language != "en" or words & lists["en"]:
        return language
    foreign = [code for code in ("de", "fr", "es") if words & lists[code]]
    foreign += [code for code in map(detect_language, beside) if code in ("de", "fr", "es")]
    return foreign[0] if foreign and not all(map(is_common, words)) else language


def _misquoted(text: str, known: Sequence[str]) -> list[str]:
    """Return what stands in quotation marks although no known text has those very words."""

    def bare(words: str) -> str:
        return " ".join(WORD.findall(words.casefold()))

    quotations = [next(filter(None, found.groups()), "") for found in _QUOTATION.finditer(text)]
    sources = [f" {bare(source)} " for source in known if quotations]
    parts = [part for quotation in quotations for part in re.split(r"…|\.{3}", quotation)]
    return [p.strip() for p in parts if bare(p) and not any(f" {bare(p)} " in s for s in sources)]


def _as_read(text: str) -> str:
    """Return the text on one line, without the invisible characters that could hide a word."""
    return one_line(_INVISIBLE.sub("", text))


def _lacking(what: str, missing: Sequence[str]) -> str | None:
    return f"the quotes lack the {what} “{missing[0]}”" if missing else None


def _link_or_markup(text: str, known: Sequence[str]) -> str | None:
    if found := _MARKUP.search(text):
        return f"it holds a link, an image or markup (“{found[0].strip()}”)"

    def addresses(source: str) -> list[str]:
        return [address.rstrip(".,;:!?)”\"'").lower() for address in _ADDRESS.findall(source)]

    # A bare domain can be a name, as Booking.com is. Viewers turn the rest into links.
    if any(re.search(r"://|^www\.|@", address) for address in addresses(text)):
        return "it holds a link"
    lacking = [a for a in addresses(text) if not any(a in addresses(source) for source in known)]
    return _lacking("address", lacking)
