"""The parser of dates, under the name by which search/results.py still imports it."""

from ..text.dates import read_date

__all__ = ["read_date"]
