"""A horizontal axis of dates, to scale."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from xml.etree.ElementTree import Element

from ....ontology.values import first_and_last_day
from .shapes import label, line

_MARGIN = 3  # In percent.
_CHARACTER = 2.4  # The percentage of a phone's width that a character needs.
_MOST_TICKS = 4  # As many dates as fit side by side on a phone.


def period(when: str) -> tuple[int, int]:
    """Return the first and last day of `2023`, `2023-11` or `2023-11-17`, as ordinals."""
    first, last = first_and_last_day(when)
    return first.toordinal(), last.toordinal()


class TimeAxis:
    """Spans some dates, of which at least two must differ."""

    def __init__(self, dates: Iterable[str]) -> None:
        periods = list(map(period, dates))
        self._first, self._last = min(one[0] for one in periods), max(one[1] for one in periods)

    def x(self, day: float) -> float:
        """Return the position of a day."""
        return _MARGIN + (100 - 2 * _MARGIN) * (day - self._first) / (self._last - self._first)

    def middle(self, when: str) -> float:
        """Return the position of the middle of a date's period."""
        return self.x(sum(period(when)) / 2)

    def shapes(self, y: float, dates: Sequence[str] = ()) -> Iterator[Element]:
        """Yield the axis. Below it stand as many of these dates as fit, or else round dates."""
        yield line(0, y, 100, y)
        ticks = [(self.middle(one), one) for one in dates]
        free = 0.0
        year = None
        for x, tick in ticks or [(self.x(period(one)[0]), one) for one in self._ticks()]:
            yield line(x, y, x, y + 6)
            if x >= free or not dates:
                same_year = len(tick) == len("2023-11-17") and tick[:4] == year
                yield label(x, y + 20, tick[5:] if same_year else tick)
                free, year = x + _CHARACTER * (len(tick) + 2), tick[:4]

    def _ticks(self) -> list[str]:
        first, last = date.fromordinal(self._first), date.fromordinal(self._last)
        for step in (1, 2, 3, 7, 14, 21):
            if len(days := range(self._first, self._last + 1, step)) <= _MOST_TICKS:
                return [date.fromordinal(one).isoformat() for one in days]
        start, end = first.year * 12 + first.month - (first.day == 1), last.year * 12 + last.month
        for step in (1, 2, 3, 6, *(12 * n * 10**power for power in range(4) for n in (1, 2, 5))):
            if len(months := range(start + -start % step, end, step)) <= _MOST_TICKS:
                ticks = [f"{one // 12:04}-{one % 12 + 1:02}" for one in months]
                return ticks if step < 12 else [one[:4] for one in ticks]
        return []
