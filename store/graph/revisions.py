"""Numbers a section's sentences so that its next revision can keep those that have not changed.

A sentence never changes, so a kept one keeps its position. Gaps between positions leave room for
new sentences. A block is kept or replaced whole, and has the number of its first sentence.
"""

from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher

SPACING = 1000

Block = tuple[Hashable, ...]
"""What each of a block's sentences says and cites."""


def place_blocks(old: Sequence[tuple[int, Block]], new: Sequence[Block]) -> list[int]:
    """Return the position at which each new block starts, given the old ones with theirs.

    A block that has stayed the same keeps its position, unless there is no room for the others.
    """
    starts: list[int] = []
    free = 0
    matcher = SequenceMatcher(None, [block for _, block in old], new, autojunk=False)
    for first_old, first_new, count in matcher.get_matching_blocks():
        added = new[len(starts) : first_new]
        longest = max(map(len, added), default=0)
        step = (old[first_old][0] - free) // (len(added) + 1) if count else SPACING + longest
        if step < longest:
            return place_blocks([], new)
        starts += [free + step * number for number in range(1, len(added) + 1)]
        for start, block in old[first_old : first_old + count]:
            starts.append(start)
            free = start + len(block)
    return starts
