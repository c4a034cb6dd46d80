"""Prints every app's visible widgets as JSON, read with libatspi and so without any of Hob's code.

It needs the system's Python, which has the bindings.
"""

import json
import sys
import time
from collections.abc import Iterator
from importlib import import_module
from typing import Any

import_module("gi").require_version("Atspi", "2.0")
Atspi = import_module("gi.repository.Atspi")


def children(node: Any) -> list[Any]:
    return [child for i in range(node.get_child_count()) if (child := node.get_child_at_index(i))]


def walk(app: str, parent: Any) -> Iterator[dict[str, str]]:
    for node in children(parent):
        # GTK 4 does not set SHOWING.
        if node.get_state_set().contains(Atspi.StateType.VISIBLE):
            text = Atspi.Text.get_text(node, 0, -1) if "Text" in node.get_interfaces() else ""
            yield {"app": app, "role": node.get_role_name(), "text": text or node.get_name() or ""}
            yield from walk(app, node)


def main() -> None:
    start = time.perf_counter()
    apps = children(Atspi.get_desktop(0))
    widgets = [widget for app in apps for widget in walk(app.get_name(), app)]
    json.dump({"widgets": widgets, "seconds": time.perf_counter() - start}, sys.stdout)


if __name__ == "__main__":
    main()
