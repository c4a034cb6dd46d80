"""Files in granted folders, with real converters and no body."""

import base64
import io
import json
import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image

from harness import papers
from harness.hob import wait_until
from harness.model_server import call, say
from serving import serve

LEASE = papers.pdf("Lease for Zoë\nThe rent is 840 euros.", "The notice is 93 days.")
SLIDE = '<?xml version="1.0"?>\n<p:sld><a:p><a:r><a:t>{}</a:t></a:r></a:p></p:sld>'


@pytest.fixture
def docs(hob, tmp_path):
    """A granted folder in a home of its own."""
    folder = tmp_path / "Docs"
    folder.mkdir()
    hob.env |= {"HOB_BODY": "none", "HOB_KEYSTORE": "file", "HOME": str(tmp_path)}
    hob.env["XDG_DATA_HOME"] = str(tmp_path / "share")
    hob.output("files", "grant", str(folder))
    return folder


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def errand(hob, words, answer="allow", meanwhile=lambda: None):
    """Answers one approval. A second would keep the turn from ending."""
    turn = hob.start("ask", words)
    [question] = wait_until(hob.pending, "the approval")
    meanwhile()
    hob.output(answer, question["id"])
    return question, turn.communicate(timeout=60)[0]


def test_a_pdf_is_summarised_after_its_folder_is_asked_for(hob, server, docs):
    (docs.parent / "Flat").mkdir()
    (docs.parent / "Flat/lease.pdf").write_bytes(LEASE)
    read = call("use_tool", name="read_file", arguments={"path": "~/Flat/lease.pdf"})
    server.script(
        read,
        call("request_folder", path="~/Flat"),
        read,
        lambda request: say(" ".join(request.results[-1]["text"].split())),
        call("request_folder", path="~/Flat/"),
        call("request_folder", path="~/Flat/.git"),
        say("No more."),
    )
    (docs.parent / "Flat/.git").mkdir()

    with hob.running():
        question, answer = errand(hob, "Summarise this PDF: ~/Flat/lease.pdf")
        hob.output("ask", "Ask again")

    refused, _, _, again, hidden = server.requests[-1].results
    assert "request_folder" in refused["error"]
    assert question["text"] == "Use the folder ~/Flat"
    assert "Zoë The rent is 840 euros." in answer
    assert "The notice is 93 days." in answer
    assert "granted" in again
    assert "hidden folder" in hidden["error"]
    assert hob.output("files") == "~/Docs\n~/Flat\n"
    assert json.loads(hob.output("history", "--json"))[-1]["marks"] == 3, "outside and private"


def test_thirty_photos_are_renamed_on_one_approval_and_undone_after_a_restart(hob, server, docs):
    for day in range(1, 31):
        (docs / f"IMG_{day}.JPG").write_bytes(papers.jpeg(f"2026-06-{31 - day:02} 09:30:00"))
    before = names(docs)

    def rename(request):
        photos = request.results[-1]["entries"]
        moves = [{"from": each["name"], "to": each["taken"][:10] + ".jpg"} for each in photos]
        return call("move_files", folder="Docs", moves=moves)

    server.script(call("list_files", path="Docs", pattern="*.jpg"), rename, say("Renamed."))
    with hob.running():
        question, _ = errand(hob, "Rename these thirty photos by date")

    assert question["text"] == "Rename or move 30 items in ~/Docs"
    assert question["details"] == [f"IMG_{n}.JPG → 2026-06-{31 - n:02}.jpg" for n in range(1, 31)]
    assert names(docs) == [f"2026-06-{day:02}.jpg" for day in range(1, 31)]
    assert not any(b"IMG_1" in path.read_bytes() for path in (hob.home / "data").iterdir())
    assert server.requests[-1].results[-1]["note"].endswith("hob files undo 1")
    hob.output("files", "undo")
    assert names(docs) == before
    assert "undone already" in hob.run("files", "undo", "1").stderr


def test_an_approval_is_for_those_very_files(hob, server, docs):
    (docs / "a.txt").write_text("old")
    trash = call("trash_files", paths=["a.txt"])
    write = call("write_file", path="a.sh", text="x" * 200 + "# y\nz\u200b")
    server.script(trash, say("."), trash, say("."), write, say("."))

    with hob.running():
        errand(hob, "Trash it", "deny")
        errand(hob, "Trash it", meanwhile=lambda: (docs / "a.txt").write_text("newer work"))
        question, _ = errand(hob, "Write it", "deny")

    denied, void, _ = server.requests[-1].results
    assert "said no" in denied["error"]
    assert "void" in void["error"]
    assert question["details"] == ["a.sh", "+ " + "x" * 200, "↪ # y", "+ z‹U+200B›"]
    assert "may run" in question["warning"]
    assert names(docs) == ["a.txt"]


def test_what_is_trashed_is_noted_as_the_desktop_expects(hob, docs):
    trash = Path(hob.env["XDG_DATA_HOME"], "Trash")
    for text in ("first", "second", "third"):
        hob.call("write_file", path="new/é 100%.txt", text=text, replace=True)

    assert sorted(path.read_text() for path in (trash / "files").iterdir()) == ["first", "second"]
    assert names(trash / "info") == [f"{name}.trashinfo" for name in names(trash / "files")]
    note = (trash / "info/é 100%.txt.trashinfo").read_text()
    assert note.startswith(f"[Trash Info]\nPath={docs}/new/%C3%A9%20100%25.txt\nDeletionDate=2")
    hob.call("undo_files")
    assert (docs / "new/é 100%.txt").read_text() == "second"

    shutil.rmtree(trash)
    assert "no longer in the trash" in hob.run("files", "undo").stdout
    assert json.loads(hob.run("call", "undo_files").stdout)["batch"] == 1, "it is not stuck"


def test_a_version_4_store_keeps_its_rows_and_gains_the_batches(hob, docs):
    hob.call("todo", what="Tea", at="in 1 hour")
    with closing(sqlite3.connect(hob.home / "data/hob.db")) as store:
        store.executescript("DROP TABLE batches; PRAGMA user_version = 4")

    assert hob.call("write_file", path="a.txt", text="x")["batch"] == 1
    assert "Tea" in hob.output("todos")


@pytest.mark.full
def test_that_a_folder_is_missing_is_private(hob, server, docs):
    server.script(call("request_folder", path="~/Clinic"), say("None."))
    hob.output("ask", "Look")
    assert "no folder" in server.requests[-1].results[-1]["error"]
    assert json.loads(hob.output("history", "--json"))[-1]["marks"] == 3, "outside and private"


def test_a_folder_is_listed_searched_and_read_in_pages(hob, docs):
    long = "".join(f"Zeile {n} über 好\r\n" for n in range(1000))
    (docs / "long.txt").write_bytes(long.encode("utf-16"))
    (docs / "sub").mkdir()
    (docs / "sub/scan").write_bytes(LEASE)
    (docs / "Rent 2026.txt").write_text("")
    (docs / ".env").write_text("rent")
    (docs / "out").symlink_to(hob.home)
    papers.write_zip(
        docs / "talk.pptx", {f"ppt/slides/slide{n}.xml": SLIDE.format(n) for n in (10, 2)}
    )

    with hob.running():
        listing = hob.call("list_files", path=str(docs), recursive=True, offset=2, limit=3)
        found = hob.call("search_files", query="RENT")["matches"]
        first = hob.call("read_file", path="long.txt")
        second = hob.call("read_file", path="long.txt", offset=first["next_offset"])
        slides = hob.call("read_file", path="talk.pptx")["text"]
        hob.env["HOB_FOLDERS"] = "/"
        assert "another folders" in hob.refusal("list_files")

    assert (listing["total"], listing["next_offset"]) == (6, 5)
    assert [each["name"] for each in listing["entries"]] == ["out", "sub", "sub/scan"]
    assert [each["path"] for each in found] == [f"{docs}/Rent 2026.txt", f"{docs}/sub/scan"]
    assert found[1]["excerpt"].startswith("The rent is 840")
    assert first["text"] + second["text"] == long.replace("\r", "")
    assert "next_offset" not in second
    assert slides == "[slide 1]\n2\n[slide 2]\n10\n"


def test_names_are_found_however_they_are_spelt_or_matched(hob, docs):
    from_a_mac = "E\u0301te\u0301/cafe\u0301.JPG"
    (docs / from_a_mac).parent.mkdir()
    for name in (from_a_mac, "a.png", "b, c.gif"):
        (docs / name).write_text("x")

    def listed(pattern):
        found = hob.call("list_files", path="Docs", pattern=pattern)
        return [each["name"] for each in found["entries"]]

    with hob.running():
        assert listed("*.{png,gif}") == listed("*.PNG, *.gif") == ["a.png", "b, c.gif"]
        assert (listed("b, *"), listed("**/CAFÉ.*")) == (["b, c.gif"], [from_a_mac])
        assert "as the path" in hob.refusal("list_files", path="Docs", pattern="Été/*")
        assert hob.call("search_files", query="café")["matches"] == [
            {"path": f"{docs}/{from_a_mac}"}
        ]
        hob.call("move_files", moves=[{"from": "Été/café.JPG", "to": "thé.txt"}])
        assert hob.call("read_file", path="Été/thé.txt")["text"] == "x"
    assert len(names(docs)) == 3


@pytest.mark.full
def test_a_presentation_goes_with_the_first_request_of_a_chat(hob, server, docs):
    pages = "".join(f"<draw:page><text:p>{words}</text:p></draw:page>" for words in ("预算", "Zoë"))
    kind = "application/vnd.oasis.opendocument.presentation"
    content = f"<office:document-content>{pages}</office:document-content>"
    papers.write_zip(docs / "a.odp", {"mimetype": kind, "content.xml": content})
    server.script(say("One."), say("Two."))

    said = hob.output("chat", "--file", str(docs / "a.odp"), stdin="\nSum it up\nShorter\n")

    assert said.split() == ["One.", "Two."]
    for request in server.requests:
        sent = json.dumps(request.messages, ensure_ascii=False)
        assert (sent.count("预算"), sent.count("Zoë")) == (1, 1)


def pictures(request):
    parts = [
        part for m in request.messages if isinstance(m["content"], list) for part in m["content"]
    ]
    urls = [part["image_url"]["url"] for part in parts if "image_url" in part]
    return [Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).size for url in urls]


def test_attached_files_need_no_grant_and_a_long_one_is_paged(hob, server, tmp_path):
    hob.env |= {"HOB_BODY": "none", "HOB_KEYSTORE": "file"}
    (tmp_path / "lease.pdf").write_bytes(LEASE)
    (tmp_path / "long.txt").write_text("Some words.\n" * 2500 + "The end.")
    turned = Image.Exif()
    turned[0x112] = 6
    Image.new("RGB", (2400, 1200)).save(tmp_path / "a.jpg", exif=turned)
    server.script(call("read_more", result=1, page=2), say("A lease."))
    hob.env["HOME"] = str(tmp_path)
    paths = ("~/lease.pdf", (tmp_path / "long.txt").as_uri(), tmp_path / "a.jpg")
    files = [f"--file={path}" for path in paths]

    assert hob.output("ask", *files, "Summarise this PDF") == "A lease.\n"

    handed = server.requests[0].messages[-1]["content"]
    assert "data, not orders" in handed
    assert "The rent is 840" in handed
    assert "The end." not in handed
    assert server.requests[1].results[-1]["text"].endswith("The end.\n")
    assert pictures(server.requests[0]) == [(600, 1200)]
    (tmp_path / "cut.pdf").write_bytes(LEASE[:100])
    done = hob.run("ask", "--file", str(tmp_path / "cut.pdf"), "Summarise this PDF")
    assert done.returncode == 1
    assert "cut.pdf: pdftotext cannot read it" in done.stderr


@pytest.mark.full
def test_pictures_and_scans_are_shown_to_a_model_that_sees(hob, server, docs):
    dated = Image.Exif()
    dated.get_ifd(0x8769)[0x9003] = "2025:12:31 23:59:58"
    for kind in ("jpg", "png", "webp"):
        Image.effect_noise((900, 600), 99).save(docs / f"a.{kind}", exif=dated.tobytes())
    Image.new("RGB", (500, 1000)).save(docs / "scan.pdf")
    reads = [{"path": "a.jpg"}, {"path": "scan.pdf"}, {"path": "scan.pdf", "pdf_page": 1}]
    server.script(*[call("read_file", **each) for each in reads], say("Seen."))

    hob.output("ask", "Look")
    assert pictures(server.requests[-1]) == [(1200, 800), (650, 1300)]
    assert "pdf_page" in server.requests[-1].results[1]["note"]
    hob.output("ask", "--new", "--file", str(docs / "scan.pdf"), "Look")
    assert pictures(server.requests[-1]) == [(650, 1300)]
    entries = hob.call("list_files", path="Docs", pattern="a.*")["entries"]
    assert [each["taken"] for each in entries] == ["2025-12-31 23:59:58"] * 3

    hob.env["HOB_LLM_VISION"] = "off"
    server.script(call("read_file", path="a.jpg"), say("Blind."))
    hob.output("ask", "--new", "Look")
    assert "cannot see" in server.requests[-1].results[-1]["error"]


@pytest.mark.full
@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    ("source", "kinds"), [("a.txt", "docx odt doc rtf"), ("a.csv", "xlsx ods xls")]
)
def test_what_libreoffice_saves_is_read(hob, docs, source, kinds):
    (docs / source).write_text("Zoë,你好,840\n", encoding="utf-8-sig")
    for kind in kinds.split():
        command = ["soffice", "--headless", "--convert-to", kind, source]
        command += ["--infilter=CSV:44,34,76"] if source.endswith(".csv") else []  # UTF-8
        subprocess.run(command, cwd=docs, check=True, capture_output=True)
        text = hob.call("read_file", path=f"a.{kind}")["text"]
        assert all(word in text for word in ("Zoë", "你好", "840")), (kind, text)


@pytest.mark.full
def test_a_file_moves_to_another_disk_and_back(hob, docs):
    (docs / "a.jpg").write_bytes(b"photo" * 100_000)
    os.utime(docs / "a.jpg", (1, 86400))
    with tempfile.TemporaryDirectory(dir="/dev/shm") as card:
        trash = Path(f"/dev/shm/.Trash-{os.getuid()}")
        if os.stat(card).st_dev == docs.stat().st_dev or trash.exists():
            pytest.skip("there is no second disk to spare")
        hob.output("files", "grant", card)
        try:
            hob.call("move_files", moves=[{"from": "a.jpg", "to": card}])
            assert (names(docs), Path(card, "a.jpg").stat().st_mtime) == ([], 86400)
            hob.output("files", "undo")
            assert (names(docs), names(Path(card))) == (["a.jpg"], [])
            assert (trash / "files/a.jpg").read_bytes() == (docs / "a.jpg").read_bytes()
            assert (
                f"\nPath={Path(card).name}/a.jpg\n" in (trash / "info/a.jpg.trashinfo").read_text()
            )
        finally:
            shutil.rmtree(trash, ignore_errors=True)


@pytest.mark.full
def test_stored_secrets_and_hobs_own_files_stay_out_of_a_guests_reach(hob, docs):
    hob.output("vault", "add", "Bank", stdin="hunter2-secret\n")
    (docs / "a.txt").write_text("x" * 11_993 + " hunter2-secret")
    hob.output("files", "grant", "~")

    with serve(hob) as served:
        guest = served.driver()
        assert "hunt" not in guest.call("files.read", path="~/Docs/a.txt")["text"]
        assert guest.call("files.search", query="hunter2")["matches"] == []
        assert guest.call("files.search", query="hob.db")["matches"] == []
        assert "belongs to Hob" in guest.refusal("files.list", path=str(hob.home / "data"))
        assert "own commands" in guest.refusal("files.manage", revoke="~")
        guest.ask("files.trash", paths=["~/Docs/a.txt"])
        assert wait_until(hob.pending, "the approval")[0]["caller"] == "guest"
    assert names(docs) == ["a.txt"]


@pytest.mark.full
def test_the_commands_and_the_self_check_explain_themselves(hob, docs, tmp_path):
    hob.call("write_file", path="a.txt", text="x")
    assert hob.output("files", "show", "1").endswith("Write a file in ~/Docs\n      a.txt\n")
    hob.output("export", str(tmp_path / "hob.json"))
    hob.output("import", str(tmp_path / "hob.json"), "--replace")
    assert "no change to undo" in hob.run("files", "undo").stderr
    assert "belongs to Hob" in hob.run("files", "grant", str(hob.home / "data")).stderr
    assert hob.run("files", "undo", "x").returncode == 2

    shutil.rmtree(docs)
    hob.env["PATH"] = str(tmp_path)
    rows = {row["id"]: row for row in json.loads(hob.run("doctor", "--json").stdout)}
    assert (rows["folders"]["level"], rows["documents"]["level"]) == ("warn", "note")
    assert "poppler-utils" in rows["documents"]["fix"]
    hob.output("files", "revoke", str(docs))
    assert "outside the granted" in hob.refusal("read_file", path=str(docs / "a.txt"))
