"""A printed page as lines, measured in points from its lower left corner."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ....store.tables.units import is_figure

_SIGN = re.compile(r"[A-Z]{0,3}[$€£¥]")
_BULLET = re.compile(r"[-*+•◦▪‣–●■☐☒☑\uf0b7]|\(?\d{1,2}(?:\.\d+)*[.)]|\(?[a-z]\)")
_TRAILS = re.compile(r"\)?%\)?|\)")


class Piece(NamedTuple):
    """Words with no wide gap between them."""

    text: str
    left: float
    right: float

    @property
    def middle(self) -> float:
        """Its centre."""
        return (self.left + self.right) / 2


class Rule(NamedTuple):
    """A horizontal line that is drawn on the page."""

    left: float
    right: float
    height: float


class Pieces:
    """Pieces that stand side by side, from left to right."""

    pieces: tuple[Piece, ...]

    @property
    def text(self) -> str:
        """Its words."""
        return " ".join(piece.text for piece in self.pieces)

    @property
    def left(self) -> float:
        """Where it begins."""
        return self.pieces[0].left

    @property
    def right(self) -> float:
        """Where it ends."""
        return self.pieces[-1].right


@dataclass(frozen=True, kw_only=True, eq=False)
class Line(Pieces):
    """A printed line. On a right-to-left page, left and right are mirrored.

    Attributes:
        size: The height of its type.
        hyphenated: It ended in a hyphen, which `text` leaves out.
        in_margin: It is near the top or bottom edge of the page.
        alone: It is a form's label with its value, and no part of a paragraph.
    """

    pieces: tuple[Piece, ...]
    bottom: float
    size: float
    bold: bool = False
    hyphenated: bool = False
    in_margin: bool = False
    alone: bool = False


@dataclass
class PrintedPage:
    """One page: its lines in the order in which they were drawn.

    Attributes:
        vertical_rules: Their axes are swapped, so that they can be treated as `rules` are.
    """

    lines: list[Line]
    rules: list[Rule] = field(default_factory=list[Rule])
    vertical_rules: list[Rule] = field(default_factory=list[Rule])
    ocr: bool = False


def joined(pieces: Iterable[Piece]) -> tuple[Piece, ...]:
    """Join a bullet or currency sign to what follows it, and "%" to what comes before."""
    result: list[Piece] = []
    for piece in pieces:
        last = result[-1].text if result else " "
        trails = _TRAILS.fullmatch(piece.text) and (last[-1].isdigit() or last[-1] == ")")
        is_bullet = len(result) == 1 and _BULLET.fullmatch(last) and not is_figure(piece.text)
        if trails or is_bullet or _SIGN.fullmatch(last):
            gap = "" if trails or last[-1] in "$€£¥" else " "
            piece = Piece(last + gap + piece.text, result.pop().left, piece.right)
        result.append(piece)
    return tuple(result)


def join_split_lines(lines: Iterable[Line]) -> list[Line]:
    """Join the parts of a line that a raised character or a change of font has split."""
    result: list[Line] = []
    for line in lines:
        last = result[-1] if result else None
        if (
            last is None
            or last.hyphenated
            or abs(last.bottom - line.bottom) > 0.6 * last.size
            or not -last.size < line.left - last.right < last.size
        ):
            result.append(line)
            continue
        end, start = last.pieces[-1], line.pieces[0]
        gap = "" if start.text[:2].strip() in ".,;:)" else " "
        seam = Piece(end.text + gap + start.text, end.left, start.right)
        pieces = (*last.pieces[:-1], seam, *line.pieces[1:])
        result[-1] = replace(last, pieces=pieces, hyphenated=line.hyphenated)
    return result


def same_size(one: Line, other: Line) -> bool:
    """Say whether two lines are in type of about one size."""
    return abs(one.size - other.size) <= 0.12 * max(one.size, other.size)
