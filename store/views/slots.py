"""A sentence's place in the edited report, and how places follow a rewritten section."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...ontology.records import Sentence
from ...ontology.values import SentenceStyle
from .successors import match_sentences


@dataclass(frozen=True)
class Layout:
    """How a sentence is set: its style, whether it starts a block, and its cell in a table."""

    style: SentenceStyle = "prose"
    starts_block: bool = False
    row: int | None = None
    column: int | None = None

    def after(self, previous: "Layout | None") -> "Layout":
        """Return the layout as it shows after another. Adjacent items always form one list."""
        if previous is None or previous.style != self.style or self.style == "heading":
            return replace(self, starts_block=True)
        return replace(self, starts_block=False) if self.style == "item" else self


@dataclass(eq=False)
class Slot:
    """A sentence at its place.

    Attributes:
        origin: The position of the agents' section that it comes from. None if an edit added it.
        placed: An edit put it here, so it stays here when the agents rewrite.
        removed: An edit took it out. The slot stays, so that a rewrite does not bring it back.
        dropped: The agents' latest revision no longer has it.
    """

    sentence: Sentence
    layout: Layout
    origin: int | None = None
    placed: bool = False
    removed: bool = False
    dropped: bool = False


def rebase(
    slots: Sequence[Slot], known: Sequence[Slot], origin: int, sentences: Sequence[Sentence]
) -> list[Slot]:
    """Return a section's slots once the agents have rewritten it as `sentences`.

    `known` holds the slots of its earlier revisions, wherever they stand now. They are updated in
    place. What an edit placed or removed stays after the nearest earlier sentence that is left.
    """
    matched = match_sentences([slot.sentence for slot in known], sentences)
    unwanted = {one for slot in known if slot.removed for one in slot.sentence.uses}
    unwanted -= {one for slot in known if not slot.removed for one in slot.sentence.uses}
    for slot in known:
        slot.dropped = True
    followers: dict[Slot | None, list[Slot]] = {None: []}
    for index, sentence in enumerate(sentences):
        starts = index == 0 or sentences[index - 1].block != sentence.block
        layout = Layout(sentence.style, starts, sentence.row, sentence.column)
        if index in matched:
            slot = known[matched[index]]
            if slot.sentence.style != sentence.style:
                slot.layout = replace(layout, starts_block=slot.layout.starts_block)
            slot.sentence, slot.dropped = sentence, False
        else:
            # It may merge or split removed sentences, in which case it cites only what they did.
            repeats = bool(sentence.uses) and unwanted.issuperset(sentence.uses)
            slot = Slot(sentence, layout, origin, removed=repeats)
        if not slot.placed:
            slot.layout, followers[slot] = layout, []
    anchor = None
    for slot in slots:
        if slot in followers:
            anchor = slot
        elif slot.placed or slot.removed:
            followers[anchor].append(slot)
    return [one for slot, rest in followers.items() for one in (slot, *rest) if one]
