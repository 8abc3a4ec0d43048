"""Draws screenshot.svg from the real app on the demo library: python docs/screenshot.py"""

import asyncio
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from papertui.collecting.demo import NOTICE, open_demo
from papertui.tui.app import Papertui


async def screenshot(home: Path) -> str:
    app = Papertui(open_demo(home), NOTICE)
    async with app.run_test(size=(148, 33)) as pilot:
        await app.session.ranker.caught_up(None)
        await pilot.pause(0.5)
        await app.home.inspector.showing
        await pilot.pause(0.2)
        drawn = app.export_screenshot().replace("<svg ", '<svg xml:space="preserve" ', 1)
    # An image in a README cannot load fonts from elsewhere.
    drawn = re.sub(r"@font-face \{.*?\}", "", drawn, flags=re.DOTALL)
    return drawn.replace("Fira Code", "Menlo, DejaVu Sans Mono, Consolas")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        drawn = asyncio.run(screenshot(Path(folder)))
    Path(__file__).with_suffix(".svg").write_text(drawn, "utf-8")
