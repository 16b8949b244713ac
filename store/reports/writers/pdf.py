"""The report as a PDF, set by Typst. The text reaches the template as JSON, never as markup."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

import typst

from .manuscript import Manuscript, Mark, Panel, Picture, Table

_TEMPLATE = Path(__file__).with_name("report.typ")
_SANS = "Helvetica Neue, Arial, Liberation Sans, DejaVu Sans, Libertinus Serif"
_MISSING_FONT = (
    "Some characters show as boxes, because no font for them was installed when this PDF was made."
)


def to_pdf(manuscript: Manuscript, warn: Callable[[str], None]) -> bytes:
    """Return the PDF. `warn` is told if this machine has no font for some of its characters."""
    code = re.match(r"([a-z]{2,3})(?:[-_]([a-z]{2}))?(?![a-z])", manuscript.language.lower())
    inputs = {
        "manuscript": json.dumps(manuscript, default=_as_json),
        "language": code[1] if code else "en",
        "region": (code and code[2]) or "",
    }
    compiler = typst.Compiler(_TEMPLATE)
    try:
        # PDF/A forbids missing glyphs, which makes it the only way to learn of them.
        pdf = compiler.compile(sys_inputs=inputs, pdf_standards="a-2b")
    except typst.TypstError as error:
        if "could not be displayed" in error.diagnostic:
            inputs["notice"] = _MISSING_FONT
            warn(f"{_MISSING_FONT} Install one, such as Noto, and write it again.")
        pdf = compiler.compile(sys_inputs=inputs)
    assert isinstance(pdf, bytes)
    return pdf


def _as_json(part: object) -> Mapping[str, object] | None:
    """Return a part of the manuscript as its fields, with its class's name as `kind`."""
    assert is_dataclass(part)
    values = {"kind": type(part).__name__} | {f.name: getattr(part, f.name) for f in fields(part)}
    match part:
        case Panel():
            return None
        case Mark():
            return values | {"meaning": part.meaning}
        case Picture():
            return values | {"svg": _standalone(part.svg)}
        case Table():
            return values | {"shares": part.shares}
        case Manuscript():
            return values | {"long_title": part.long_title}
        case _:
            return values


def _standalone(svg: Element) -> str:
    """Return a picture as an SVG file as wide as the page's text."""
    settings = {"xmlns": "http://www.w3.org/2000/svg", "width": "640", "font-family": _SANS}
    file = Element("svg", svg.attrib | settings)
    file.extend(svg)
    return tostring(file, encoding="unicode")
