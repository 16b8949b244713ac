"""Drives the app by keys, and reads its screen as text. It waits for conditions, not times."""

import asyncio
import os
import time
from contextlib import asynccontextmanager

from textual import events
from textual.geometry import Region
from textual.keys import _character_to_key

from graphresearcher.agents.config import load_settings
from graphresearcher.store.views.report import report_view
from graphresearcher.tui.app import ResearchApp
from graphresearcher.tui.screens.research import ResearchScreen

WIDE, NARROW = (140, 40), (80, 24)
PATIENCE = float(os.environ.get("PILOT_PATIENCE", 90))  # Seconds, before a wait fails.


class User:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def research(self):
        return next((one for one in self.app.screen_stack if isinstance(one, ResearchScreen)), None)

    @property
    def graph(self):
        return self.research.session.graph

    @property
    def editor(self):
        return self.research.tabs["SPARQL"].sparql_editor

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def screen(self):
        return "".join(strip.text.rstrip() + "\n" for strip in self.strips)

    def wording(self):
        """The stored text of each section of the report, by its title."""
        sections = report_view(self.graph).sections
        return {one.title: " ".join(s.text for s in one.sentences) for one in sections}

    def place(self, words):
        lines = self.screen.splitlines()
        return next((line.index(words), y) for y, line in enumerate(lines) if words in line)

    def style_at(self, words):
        return self.app.screen.get_style_at(*self.place(words))

    def pane(self, which):
        """The words in a widget, as if its lines had not been wrapped. None in a hidden one."""
        found = self.app.screen.query(which) if isinstance(which, str) else [which]
        region = next((one.content_region for one in found if one.region), Region())
        strips = self.strips[region.y : region.bottom]
        lines = " ".join(strip.crop(region.x, region.right).text for strip in strips)
        return " ".join(lines.translate(dict.fromkeys(map(ord, "▌▐┃│"), " ")).split())

    @property
    def status(self):
        return self.pane("StatusLine")

    async def press(self, *keys):
        """Press each key once the screen has dealt with the one before."""
        for key in keys:
            self.send(key)
            await self.settle()

    async def type(self, words):
        for character in words:
            self.send(character)
        await self.settle()

    async def answer(self, words):
        await self.type(words)
        await self.press("enter")

    async def click(self, words):
        await self.pilot.click(offset=self.place(words))
        await self.settle()

    async def paste_query(self, query):
        """Replace what is in the SPARQL editor."""
        await self.press(*([] if self.editor.has_focus else ["e"]), "f7")
        self.app.post_message(events.Paste(query))
        await self.settle()

    async def run_query(self, query):
        await self.paste_query(query)
        await self.press("ctrl+r")

    def send(self, key):
        character = key if len(key) == 1 else " " if key == "space" else None
        name = _character_to_key(key) if character and not key.isalnum() else key
        self.app.post_message(events.Key(name, character))

    async def settle(self):
        """Wait until no message, read or layout is outstanding, several times in a row."""
        quiet, deadline = 0, time.monotonic() + PATIENCE
        while quiet < 3 and self.app.is_running and not self.app._exit:
            assert time.monotonic() < deadline, self.screen
            await asyncio.sleep(0.002)
            screen = self.app.screen
            nodes = [self.app, *(n for s in self.app.screen_stack for n in (s, *s.query("*")))]
            busy = (
                any(not worker.is_finished for worker in self.app.workers)
                or any(node.message_queue_size or node._next_callbacks for node in nodes)
                or not all(node.is_mounted for node in nodes[1:])
                or screen._layout_required
                or screen._callbacks
                or screen._dirty_widgets
            )
            quiet = 0 if busy else quiet + 1

    async def until(self, condition, *, settle=True):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert self.app.is_running and time.monotonic() < deadline, self.screen
            await asyncio.sleep(0.02)
        if settle:
            await self.settle()

    async def sees(self, words, where=None):
        await self.until(lambda: words in (self.pane(where) if where else self.screen))

    async def rests(self):
        """Wait until the agents have nothing more to do, and the screen shows that."""
        await self.until(
            lambda: self.research and not (self.research.jobs.job or self.research.jobs.changed)
        )


@asynccontextmanager
async def using(session=None, size=WIDE, *, settings=None, resume=False):
    settings = settings or (session.settings if session else load_settings())
    app = ResearchApp(settings, session, resume=resume)
    async with app.run_test(size=size) as pilot:
        user = User(app, pilot)
        await user.settle()
        yield user
