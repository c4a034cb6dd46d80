"""The manual's links lead somewhere, and so do the code's references to it."""

import os
import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from harness.hob import ROOT

DOCS = ROOT / "docs"
CODE = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
NOT_SOURCE = re.compile(r"build|node_modules|__pycache__|\.(?!ci$|github$).*")


@cache
def files():
    found = []
    for folder, folders, names in os.walk(ROOT):
        folders[:] = [name for name in folders if not NOT_SOURCE.fullmatch(name)]
        found += [Path(folder, name) for name in names]
    return found


def pages():
    return [path for path in files() if path.suffix == ".md"]


def prose(page):
    return CODE.sub("", page.read_text())


@cache
def anchors(page):
    """As GitHub makes them."""
    found = []
    for heading in re.findall(r"^#+ (.*)$", prose(page), re.MULTILINE):
        words = re.sub(r"\]\([^)]*\)", "", heading).lower()
        anchor = plain = re.sub(r"[^\w\- ]", "", words).replace(" ", "-")
        repeats = 0
        while anchor in found:
            repeats += 1
            anchor = f"{plain}-{repeats}"
        found.append(anchor)
    return found


def links(page):
    """The relative ones, as a file and an anchor."""
    for target in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        if not re.match(r"\w+:", target):
            path, _, anchor = unquote(target).partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def leads_somewhere(path, anchor):
    return path.exists() and (not anchor or anchor in anchors(path))


def test_every_link_and_anchor_resolves():
    found = [(page, *link) for page in pages() for link in links(page)]
    assert found
    assert [
        f"{page.name}: {os.path.relpath(path, ROOT)}#{anchor}"
        for page, path, anchor in found
        if not leads_somewhere(path, anchor)
    ] == []


def test_every_page_is_in_the_index():
    index = DOCS / "README.md"
    listed = {index, *(path for path, _ in links(index))}
    assert [page.name for page in pages() if DOCS in page.parents and page not in listed] == []


def test_every_page_that_the_code_names_exists():
    named = re.compile(rb"docs/(?<![\w/.-]docs/)([\w./-]+\.(?:md|png))(?:#([\w-]+))?")
    found = [
        (path, name.decode(), anchor.decode())
        for path in files()
        if path.is_file()
        for name, anchor in named.findall(path.read_bytes())
    ]
    assert found
    assert [
        f"{path.relative_to(ROOT)}: {name}#{anchor}"
        for path, name, anchor in found
        if not leads_somewhere(DOCS / name, anchor)
    ] == []
