"""A widget of a few lines that remembers how it has painted each text."""

from typing import Self

from textual.cache import LRUCache
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from .typed_app import app_of

_CACHE_SIZE = 12  # Texts.


class CachedLabel(Widget):
    """Textual restyles every widget on each repaint of any. A subclass implements `content`."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self._content: Content | None = None
        self._painted = LRUCache[object, list[Strip]](_CACHE_SIZE)
        self._shown: tuple[object, list[Strip]] | None = None

    def content(self) -> Content:
        """Return the text."""
        raise NotImplementedError

    def render(self) -> Content:
        """Return the text that `render_lines` has looked up."""
        return self.content() if self._content is None else self._content

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        """Have `content` called again."""
        self._content = self._shown = None
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Return the painted lines, painting them first if the text is new."""
        frame = (crop, app_of(self).theme)
        if not self._shown or self._shown[0] != frame:
            self._content = content = self.content()
            key = (frame, self.size, self.visual_style, content.plain, *content.spans)
            if key not in self._painted:
                self._painted[key] = super().render_lines(crop)
            self._shown = frame, self._painted[key]
        return self._shown[1]
