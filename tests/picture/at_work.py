"""Photographs Hob as it asks to pay. The model is a script and the shop a local page.

Hob, its ball, its gate and Firefox are real, and the picture is only scaled.
"""

import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from PIL import Image, ImageGrab

from harness import ball, browser, desktop
from harness.hob import Hob, wait_until
from harness.model_server import ModelServer, say
from harness.script import Play, see, tap, type_into

HERE = Path(__file__).parent
ANSWER = "I found two window seats in the quiet coach of the 09:05. They come to £84.00 for both."
FILLING_IN = [
    see("Passengers"),
    type_into("Passengers", "2 adults"),
    tap("Window seats", "CheckBox"),
    tap("Quiet coach", "CheckBox"),
    lambda play: say(ANSWER),
]


def open_shop(stack: ExitStack, folder: Path) -> None:
    wallpaper = stack.enter_context(subprocess.Popen(["/usr/bin/python3", HERE / "wallpaper.py"]))
    stack.callback(wallpaper.kill)
    ball.pane("Wallpaper")

    site = ThreadingHTTPServer(("127.0.0.1", 80), partial(SimpleHTTPRequestHandler, directory=HERE))
    threading.Thread(target=site.serve_forever, daemon=True).start()
    os.environ["MOZ_GTK_TITLEBAR_DECORATION"] = "client"  # Openbox does not scale its own.
    browser.PREFERENCES |= {"network.dns.disabled": False, "browser.tabs.inTitlebar": 1}
    stack.enter_context(closing(browser.Firefox(folder))).open("http://rail.localhost/")
    wait_until(lambda: "Checkout" in desktop.active_title(), "the shop")
    window = ball.xdotool("getactivewindow").strip()
    ball.xdotool("mousemove", 1200, 50, "click", "--repeat", 2, 1)  # It starts maximised.
    ball.xdotool("sleep", 3, "windowsize", window, 1120, 1150, "windowmove", window, 84, 105)


def photograph(stack: ExitStack, folder: Path) -> Image.Image:
    model = stack.enter_context(closing(ModelServer()))
    hob = Hob(folder / "home", HOB_LLM_BASE_URL=model.url, HOB_LLM_MODEL="scripted")
    hob.env |= {"HOB_OUTFIT": "none", "HOB_THEME": "light", "HOB_KEYSTORE": "file"}
    stack.enter_context(ball.with_ball(hob))
    ball.pane()

    play = Play(FILLING_IN, {})
    model.script(play)
    hob.output("ask", "Get us two window seats to York on Saturday morning")
    if play.failure:
        raise play.failure

    # The answer's subtitle is still up while the next request comes to the gate.
    model.script(tap("Pay now", "Button")(play))
    stack.callback(stack.enter_context(hob.start("ask", "Book them")).kill)
    wait_until(hob.pending, "the approval")
    time.sleep(2)  # For the prompt's buttons to wake, and the mood to change.
    return ImageGrab.grab()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work, ExitStack() as opened:
        open_shop(opened, Path(work))
        screen = photograph(opened, Path(work))
    screen.resize((1800, 1020), Image.Resampling.LANCZOS).save(sys.argv[1], optimize=True)
