"""Gives each column of a printed table its header, from the lines that stand over it."""

import re
from collections.abc import Iterator, Sequence

from ....store.tables.units import without_unit
from .bands import Band, Column, nearest, overlapped
from .lines import Piece, Rule


def header_row(head: Sequence[Band], columns: Sequence[Column], rules: Sequence[Rule]) -> list[str]:
    """Return each column's header: all the lines that stand over it, joined."""
    words: list[list[str]] = [[] for _ in columns]
    for band in head:
        labels = [piece for piece in band.pieces if nearest(columns, piece)]
        for piece in _split_at_columns(band.pieces, columns) if band is head[-1] else band.pieces:
            spanned = [nearest(columns, piece)]
            if not band.is_row and not without_unit(piece.text):
                spanned = [0]  # A unit on a line of its own holds for all.
            elif piece in labels and band is not head[-1]:
                spanned = (
                    _underlined(piece, band, columns, rules)
                    or _even_share(piece, labels, columns, head[-1])
                    or overlapped(columns, piece.left, piece.right)
                    or spanned
                )
            for column in spanned:
                words[column].append(piece.text)
    return [" ".join(column) for column in words]


def _split_at_columns(pieces: Sequence[Piece], columns: Sequence[Column]) -> Iterator[Piece]:
    """Split the headers of neighbouring columns that are set too close to show a gap."""
    for piece in pieces:
        for column in overlapped(columns, piece.left, piece.right)[:-1]:
            letter = (piece.right - piece.left) / len(piece.text)
            spaces = [found.start() for found in re.finditer(" ", piece.text)]
            if column and spaces:
                _, at = min((abs(piece.left + n * letter - columns[column][1]), n) for n in spaces)
                yield Piece(piece.text[:at], *columns[column])
                piece = Piece(piece.text[at + 1 :], columns[column + 1][0], piece.right)
        yield piece


def _underlined(
    piece: Piece, band: Band, columns: Sequence[Column], rules: Sequence[Rule]
) -> list[int]:
    """Return the columns that the rule under one header spans."""
    for rule in rules:
        over = [one for one in band.pieces if rule.left < one.middle < rule.right]
        if -0.2 * band.size < band.bottom - rule.height < 0.7 * band.size and over == [piece]:
            spanned = overlapped(columns, rule.left + 1, rule.right - 1)
            return [] if 0 in spanned else spanned
    return []


def _even_share(
    piece: Piece, labels: Sequence[Piece], columns: Sequence[Column], lowest: Band
) -> list[int]:
    """Return a header's even share of the columns, if each header is set over its own share."""
    share, rest = divmod(len(columns) - 1, len(labels))
    if rest or share < 2:
        return []
    below = [one.text for one in lowest.pieces if nearest(columns, one)]
    repeats = below == below[:share] * len(labels) and len(labels) > 1
    for at, label in enumerate(labels):
        left, right = columns[1 + at * share][0], columns[(at + 1) * share][1]
        is_centred = abs(label.middle - (left + right) / 2) < (right - left) / (2 * share)
        if not (is_centred or repeats or label.text.endswith(",")):
            return []
    first = 1 + labels.index(piece) * share
    return list(range(first, first + share))
