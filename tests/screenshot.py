"""Researches the example in the app, and saves its screen as docs/screenshot.svg."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from graphresearcher.agents.session.session import Session
from graphresearcher.agents.settings import Settings
from tests.support.pilot import using

ROOT = Path(__file__).parents[1]
SIZE = (132, 32)


async def screenshot(home):
    question = re.search(r"^QUESTION := (.*)", (ROOT / "Makefile").read_text("utf-8"), re.M)[1]
    settings = Settings(home=home, cache=home / "cache", engine="offline")
    session = Session.start(settings, question, docs=[ROOT / "examples/harbour-line"])
    async with using(session, SIZE) as user:
        await user.sees("Outline")
        await user.press("1", "j", "l")
        picture = user.app.export_screenshot(title="graphresearcher", simplify=True)
    # The picture must fetch nothing, so it does without the web font that Rich names.
    picture = re.sub(r"@font-face \{.*?\}\s*", "", picture, flags=re.S)
    return picture.replace("Fira Code, monospace", "Menlo, 'DejaVu Sans Mono', Consolas, monospace")


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    with tempfile.TemporaryDirectory() as folder:
        picture = asyncio.run(screenshot(Path(folder)))
    (ROOT / "docs/screenshot.svg").write_text(picture, encoding="utf-8")
