"""What reference solutions are made of. Like a model, they see only the results of tools."""

from collections.abc import Generator
from itertools import count
from typing import Any, TypeVar

from harness.hob import eid_of
from harness.model_server import Json, Request, Response, call, say

T = TypeVar("T")
# Yields the model's replies, and is sent the request that follows each.
Moves = Generator[Response, Request, T]


class Player:
    """A step for ModelServer that plays a solution to its end."""

    def __init__(self, solution: Moves[None]) -> None:
        self.solution = solution

    def __call__(self, request: Request) -> Response:
        try:
            return self.solution.send(request) if request.results else next(self.solution)
        except StopIteration:
            return say("Done.")
        except LookupError as error:
            return say(f"I am stuck: {error}")


class Hands:
    def __init__(self) -> None:
        self.screen = ""

    def do(self, name: str, /, **arguments: Any) -> Moves[Json]:
        result = (yield call(name, **arguments)).results[-1]
        if "error" in result:
            raise LookupError(f"{name}: {result['error']}")
        # A slow app's window is empty at first, and must not pass for the one before it.
        self.screen = "" if result.get("empty") else result.get("elements", self.screen)
        return result

    def find(self, label: str, role: str = r"\w+", state: str = "") -> Moves[str]:
        """Waits for an element, longer each time. All three are patterns."""
        for attempt in count():
            try:
                return eid_of(self.screen, rf"(?:{label})(?=\|[^|\n]*{state})", role)
            except LookupError:
                if attempt == 6:
                    raise
            yield from self.do("wait_for_screen", seconds=0.25 * 2**attempt)
        raise AssertionError

    def launch(self, app: str) -> Moves[None]:
        yield from self.do("launch_app", label=app)
        yield from self.find(".*", "Text|Entry")

    def press(self, keys: str) -> Moves[None]:
        yield from self.do("press_keys", keys=keys)

    def tap(self, label: str, role: str = r"\w+", state: str = "") -> Moves[None]:
        eid = yield from self.find(label, role, state)
        yield from self.do("tap_screen_element", eid=eid)

    def fill(self, label: str, role: str, text: str, **more: Any) -> Moves[None]:
        eid = yield from self.find(label, role)
        yield from self.do("type_text", eid=eid, text=text, **more)

    def write(self, text: str, append: bool = False) -> Moves[None]:
        yield from self.fill("", "Text", text, append=append)

    def read(self) -> Moves[str]:
        eid = yield from self.find("", "Text")
        page = yield from self.do("read_text", eid=eid)
        text: str = page["text"]
        while "next_offset" in page:
            page = yield from self.do("read_text", eid=eid, offset=page["next_offset"])
            text += page["text"]
        return text

    def calculate(self, expression: str) -> Moves[str]:
        yield from self.launch("Calculator")
        yield from self.write(expression)
        yield from self.do("submit_input")
        yield from self.find("=", "Label")
        return (yield from self.read())

    def choose_file(self, path: str, button: str) -> Moves[None]:
        """In GTK's file dialog or Qt's."""
        yield from self.fill("Location|Name:|File name:", "Entry", f"~/{path}")
        # GTK enables the button a moment after the typing, and ignores Enter until then.
        yield from self.find(button, "Button", state="$")
        yield from self.do("submit_input")
        yield from self.find(f"(?!\\*).*{path}.*", "Window")

    def open_file(self, editor: str, path: str) -> Moves[None]:
        yield from self.launch(editor)
        yield from self.press("ctrl+o")
        yield from self.find("Open [Ff]ile.*", "Dialog")
        if editor == "Mousepad":
            yield from self.press("ctrl+l")
        yield from self.choose_file(path, "Open")

    def save_new(self, path: str) -> Moves[None]:
        yield from self.press("ctrl+s")
        yield from self.choose_file(path, "Save")

    def browse(self, folder: str) -> Moves[None]:
        yield from self.fill("Folder location bar", "Entry", f"~/{folder}")
        yield from self.do("submit_input")
        yield from self.find(folder.split("/")[-1], "Window")

    def select_file(self, folder: str, name: str) -> Moves[None]:
        yield from self.launch("PCManFM")
        yield from self.browse(folder)
        yield from self.press("ctrl+4")  # Only the detailed list is accessible.
        yield from self.tap(name, "Cell")

    def answer_dialog(self, title: str, text: str) -> Moves[None]:
        yield from self.find(title, "Dialog")
        yield from self.fill("", "Entry", text)
        yield from self.do("submit_input")
