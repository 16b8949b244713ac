"""Bibliography files for reference managers and LaTeX."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from urllib.parse import quote

from ....ontology.values import date_parts
from .works import Name, Work

_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_"}
    | {
        # BibTeX counts even escaped braces, so one without its partner would end the field.
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "@": "{@}",  # Some parsers take "@word{" for the start of an entry.
    }
)
_BRACE_PAIR = re.compile(r"\\textbraceleft\{\}(.*?)\\textbraceright\{\}")
_RIS_TYPES = {"article": "JOUR", "webpage": "ELEC", "document": "GEN"}
_CSL_TYPES = {"article": "article-journal", "webpage": "webpage", "document": "document"}


def citation_keys(works: Sequence[Work]) -> list[str]:
    """Return a key such as `lamport2001paxos` for each work. A repeated one gets a number."""
    seen: Counter[str] = Counter()
    keys: list[str] = []
    for work in works:
        author = _words(work.names[0].family)[:1] if work.names else []
        title = [word for word in _words(work.title) if len(word) > 3][:1]
        key = "".join([*author, (work.published or "")[:4], *title]) or "source"
        seen[key] += 1
        keys.append(key if seen[key] == 1 else f"{key}-{seen[key]}")
    return keys


def _words(text: str) -> list[str]:
    ascii_only = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.findall("[a-z0-9]+", ascii_only.lower())


def to_bibtex(works: Sequence[Work]) -> str:
    """Return entries in UTF-8 that both BibTeX and biblatex read."""
    return "\n".join(map(_bibtex_entry, works, citation_keys(works)))


def _bibtex_entry(work: Work, key: str) -> str:
    year, month, *_ = (*(date_parts(work.published) if work.published else ()), None, None)
    fields = {
        "author": " and ".join(map(_bibtex_name, work.names)),
        "title": f"{{{_latex(work.title)}}}",  # The inner braces keep its capitals.
        "journal": _latex(work.venue),
        "publisher": _latex(work.publisher),
        "year": year,
        "month": month,
        "date": work.published,
        "doi": quote(work.doi or "", safe="/:;()<>[]+=#,"),
        "url": work.url,
        "urldate": work.accessed,
        "note": _latex(work.note),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{'article' if work.kind == 'article' else 'misc'}{{{key},\n{lines}}}\n"


def _bibtex_name(name: Name) -> str:
    def part(text: str) -> str:
        splits = re.search(r",|\band\b", text, re.IGNORECASE)
        return f"{{{_latex(text)}}}" if splits or not name.given else _latex(text)

    return ", ".join(map(part, filter(None, (name.family, name.given))))


def _latex(text: str | None) -> str:
    escaped = re.sub("-(?=-)", "-{}", (text or "").translate(_LATEX))
    return _BRACE_PAIR.sub(r"\\{\1\\}", escaped)  # More parsers know this short form.


def to_ris(works: Sequence[Work]) -> str:
    """Return RIS records."""
    return "\n".join(map(_ris_record, works, citation_keys(works)))


def _ris_record(work: Work, key: str) -> str:
    fields = [
        ("TY", _RIS_TYPES[work.kind]),
        ("ID", key),
        ("TI", work.title),
        *(("AU", ", ".join(filter(None, (one.family, one.given)))) for one in work.names),
        ("T2", work.venue),
        ("PB", work.publisher),
        ("PY", (work.published or "")[:4]),
        ("DA", (work.published or "").replace("-", "/")),
        ("DO", work.doi),
        ("UR", work.url),
        ("Y2", (work.accessed or "").replace("-", "/")),
        ("N1", work.note),
    ]
    return "".join(f"{tag}  - {value}\n" for tag, value in fields if value) + "ER  - \n"


def to_csl_json(works: Sequence[Work]) -> str:
    """Return the items of CSL-JSON, as Zotero and Pandoc read them."""
    items = list(map(_csl_item, works, citation_keys(works)))
    return json.dumps(items, ensure_ascii=False, indent=2) + "\n"


def _csl_item(work: Work, key: str) -> dict[str, object]:
    fields = {
        "id": key,
        "type": _CSL_TYPES[work.kind],
        "title": work.title,
        "author": [vars(one) if one.given else {"literal": one.family} for one in work.names],
        "container-title": work.venue,
        "publisher": work.publisher,
        "issued": work.published and {"date-parts": [date_parts(work.published)]},
        "accessed": work.accessed and {"date-parts": [date_parts(work.accessed)]},
        "DOI": work.doi,
        "URL": work.url,
        "note": work.note,
    }
    return {name: value for name, value in fields.items() if value}
