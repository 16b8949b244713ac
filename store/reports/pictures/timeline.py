"""Numbered events on an axis of dates."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from .shapes import ACCENT, GREY, canvas, dot, label, line
from .time_axis import TimeAxis, period

_NEAR = 2.5  # Events within this percentage of the width share a label, such as "3–5".
_LABEL = 11  # The percentage of a phone's width that a label needs.
_LANE, _BELOW = 16, 38
_MOST_AXES = 3

Event = tuple[int, str]


def draw_timeline(dates: Sequence[str]) -> Element | None:
    """Draw events, given in order and numbered from 1. One date alone gives no picture.

    An event that is known only to the month or year is a bar over that period. Where the scale
    crowds many dates together, a further axis enlarges them.
    """
    events, top = list(enumerate(dates, 1)), 0
    shapes: list[Element] = []
    enlarged: tuple[float, float] | None = None
    for _ in range(_MOST_AXES):
        if len({when for _, when in events}) < (3 if shapes else 2):
            break
        if enlarged:
            y = top - _BELOW + 24
            shapes += [
                line(x, y, edge, top + 4) for x, edge in zip(enlarged, (0, 100), strict=True)
            ]
            top += 8
        axis = TimeAxis(when for _, when in events)
        groups = _groups(events, axis)
        lanes = _lanes([axis.middle(group[0][1]) for group in groups])
        y = top + (max(lanes) + 2) * _LANE
        shapes += [*_events(groups, lanes, axis, y), *axis.shapes(y)]
        crowded = max(groups, key=lambda group: len({when for _, when in group}))
        if crowded == events:
            break
        events, top = crowded, y + _BELOW
        enlarged = axis.middle(events[0][1]), axis.middle(events[-1][1])
    return canvas(max(top - 12, 80), shapes) if shapes else None


def _groups(events: Sequence[Event], axis: TimeAxis) -> list[list[Event]]:
    groups: list[list[Event]] = []
    for event in events:
        if groups and abs(axis.middle(event[1]) - axis.middle(groups[-1][0][1])) <= _NEAR:
            groups[-1].append(event)
        else:
            groups.append([event])
    return groups


def _lanes(positions: Sequence[float]) -> list[int]:
    """Give each label the lowest lane in which it touches no other."""
    lanes: list[int] = []
    for x in positions:
        taken = {
            lane for lane, other in zip(lanes, positions, strict=False) if abs(x - other) < _LABEL
        }
        lanes.append(min(set(range(len(taken) + 1)) - taken))
    return lanes


def _events(
    groups: Sequence[Sequence[Event]], lanes: Sequence[int], axis: TimeAxis, y: float
) -> Iterator[Element]:
    for group, lane in zip(groups, lanes, strict=True):
        x, top = axis.middle(group[0][1]), y - (lane + 1) * _LANE
        yield line(x, top + 2, x, y, GREY, 0.5)
        numbers = dict.fromkeys((str(group[0][0]), str(group[-1][0])))
        yield label(x, top - 1, "–".join(numbers), anchor="middle" if len(numbers) == 1 else None)
        for when in dict.fromkeys(when for _, when in group):
            first, last = map(axis.x, period(when))
            if last > first:
                yield line(first, y, last, y, ACCENT, 3)
            yield dot(axis.middle(when), y)
