"""What is added on top of a PDF page: values typed into a form, ticks, and struck-out marks."""

from collections.abc import Iterator
from ctypes import POINTER, c_ushort, cast, create_string_buffer
from dataclasses import replace
from typing import Any, NamedTuple

import pypdfium2.raw  # pyright: ignore[reportMissingTypeStubs]

from ..typography import tidy
from .lines import Line, Piece, Rule

_raw: Any = pypdfium2.raw
_BOXES = (_raw.FPDF_FORMFIELD_CHECKBOX, _raw.FPDF_FORMFIELD_RADIOBUTTON)
_LONGEST_VALUE = 65_536


class Field(NamedTuple):
    """A form's field that has a value, and the box in which it stands."""

    name: str
    value: str
    left: float
    bottom: float
    right: float
    top: float


def read_annotations(page: Any, form: Any) -> tuple[list[Field], list[Rule]]:
    """Return a page's filled fields, and the lines with which a reviewer struck out text."""
    fields: list[Field] = []
    strikes: list[Rule] = []
    for index in range(_raw.FPDFPage_GetAnnotCount(page.raw)):
        note, box = _raw.FPDFPage_GetAnnot(page.raw, index), _raw.FS_RECTF()
        kind = _raw.FPDFAnnot_GetSubtype(note)
        _raw.FPDFAnnot_GetRect(note, box)
        name = value = ""
        if kind == _raw.FPDF_ANNOT_STRIKEOUT:
            strikes += _strikes(note)
        elif kind == _raw.FPDF_ANNOT_FREETEXT:
            value = _string(_raw.FPDFAnnot_GetStringValue, note, b"Contents")
        elif kind == _raw.FPDF_ANNOT_WIDGET and form:
            name = _string(_raw.FPDFAnnot_GetFormFieldAlternateName, form, note)
            if _raw.FPDFAnnot_GetFormFieldType(form, note) in _BOXES:
                value = "☒" if _raw.FPDFAnnot_IsChecked(form, note) else "☐"
            else:
                value = _string(_raw.FPDFAnnot_GetFormFieldValue, form, note)
        _raw.FPDFPage_CloseAnnot(note)
        if value:
            fields.append(Field(name, value, box.left, box.bottom, box.right, box.top))
    return fields, strikes


def _strikes(note: Any) -> Iterator[Rule]:
    corners = _raw.FS_QUADPOINTSF()
    for index in range(_raw.FPDFAnnot_CountAttachmentPoints(note)):
        _raw.FPDFAnnot_GetAttachmentPoints(note, index, corners)
        yield Rule(corners.x1, corners.x2, 0.45 * corners.y1 + 0.55 * corners.y3)


def _string(function: Any, *arguments: Any) -> str:
    buffer = create_string_buffer(_LONGEST_VALUE)
    size = function(*arguments, cast(buffer, POINTER(c_ushort)), len(buffer))
    return tidy(buffer[:size].decode("utf-16-le", "replace"))  # pyright: ignore


def with_fields(lines: list[Line], fields: list[Field]) -> list[Line]:
    """Put each value with its label: a tick before the words to its right, a text after its own."""
    lines = list(lines)
    for field in fields:
        is_box = field.value in "☒☐"
        labels = [
            (distance, row, column)
            for row, line in enumerate(lines)
            for column, piece in enumerate(line.pieces)
            if (distance := _distance(field, line, piece, is_box=is_box)) is not None
        ]
        if not labels:
            words = ": ".join(filter(None, (field.name, field.value)))
            piece = Piece(words, field.left, field.right)
            lines.append(Line(pieces=(piece,), bottom=field.bottom, size=10, alone=True))
            continue
        _, row, column = min(labels)
        pieces = list(lines[row].pieces)
        label = pieces[column].text.rstrip("_. ")
        is_before = is_box and pieces[column].left > field.left
        words = f"{field.value} {label}" if is_before else f"{label} {field.value}"
        pieces[column] = pieces[column]._replace(text=words)
        lines[row] = replace(lines[row], pieces=tuple(pieces), alone=True)
    return lines


def _distance(field: Field, line: Line, piece: Piece, *, is_box: bool) -> float | None:
    """Say how far a field is from words that may be its label: beside it, or else just above."""
    if field.bottom - 2 < line.bottom + line.size / 2 < field.top + 2:
        if is_box and 0 < piece.left - field.left < 40:
            return 0
        return max(1, field.left - piece.right) if piece.left < field.left else None
    is_above = -2 < line.bottom - field.top < 1.5 * line.size
    return 1000 + abs(piece.left - field.left) if is_above and piece.left < field.right else None
