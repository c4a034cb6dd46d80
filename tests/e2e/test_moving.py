"""hob export, hob import and hob wipe."""

import json
import random

import pytest

from harness.hob import Hob
from harness.model_server import billed, say
from test_settings import keyring  # noqa: F401

PASSPHRASE = "pass phrase 密码\n"
GRANT = {"id": 1, "app": "Shop", "control": "Pay now"}


@pytest.fixture
def old(hob):
    hob.env["HOB_KEYSTORE"] = "file"
    hob.call("show_html", html="<p>你好", title="Trip")
    return hob


@pytest.fixture
def new(old, tmp_path):
    other = Hob(tmp_path / "new")
    other.env = {**old.env, "HOB_HOME": str(other.home)}
    return other


@pytest.fixture
def file(tmp_path):
    return tmp_path / "export"


def tables(hob):
    return json.loads(hob.output("export", "-"))["tables"]


def write_export(path, **rows):
    path.write_text(json.dumps({"format": "hob-export", "version": 1, "tables": rows}))


def refusal(hob, *arguments, stdin=""):
    done = hob.run(*arguments, stdin=stdin)
    assert done.returncode == 1, done.stderr
    return done.stderr


def files_of(hob):
    return {str(path.relative_to(hob.home)) for path in hob.home.rglob("*") if path.is_file()}


def test_a_readable_export_is_private_and_has_no_keys(old, file):
    old.output("vault", "add", "Bank", stdin="hunter2-secret\n")
    old.output("config", "set", "llm_api_key", stdin="sk-12345678\n")
    with old.running():
        assert "vault was left out" in old.run("export", file).stderr
    text = file.read_text()
    assert "<p>你好" in text
    assert not any(word in text for word in ("hunter2", "Bank", "sk-123"))
    assert file.stat().st_mode & 0o777 == 0o600

    file.write_text("mine")
    assert "--force" in refusal(old, "export", file)
    assert old.run("export", file, "--force", "--seal").returncode == 2  # No passphrase.
    assert file.read_text() == "mine"
    assert "data folder" in refusal(old, "export", old.home / "data" / "hob.db", "--force")
    assert "Cannot write" in refusal(old, "export", file.parent / "no" / "folder")
    old.output("export", file, "--force")
    assert json.loads(file.read_text())["version"] == 1


def test_a_slow_export_is_a_snapshot_and_does_not_hold_hob_up(old):
    old.call("show_html", html="x" * 400_000)  # More than a pipe holds.
    with old.running(), old.start("export", "-") as export:
        start = export.stdout.readline()
        old.call("show_html", html="meanwhile")
        text = start + export.stdout.read()
    assert [row["id"] for row in json.loads(text)["tables"]["pages"]] == [0, 1, 2]


def test_an_export_that_an_editor_saved_again_gives_the_same(old, new, file):
    text = json.dumps(json.loads(old.output("export", "-")), indent="\t", sort_keys=True)
    file.write_text("\ufeff" + text, newline="\r\n")
    new.output("import", file)
    assert tables(new) == tables(old)


def test_a_version_that_an_editor_has_quoted_is_named(new, file):
    file.write_text('{"format": "hob-export", "version": "1", "tables": {}}')
    assert "“version”" in refusal(new, "import", file)


def test_ids_that_were_used_are_not_given_out_again(old, new, file):
    old.output("pages", "remove", "1")
    old.output("export", file)
    new.output("import", file)
    assert new.call("show_html", html="x")["id"] == old.call("show_html", html="x")["id"] == 2


def test_a_sealed_export_tells_a_wrong_passphrase_from_damage(old, new, file):
    old.call("show_html", html="canary " * 20_000)
    old.output("vault", "add", "Bank", stdin="hunter2-secret\n")
    old.output("export", "--seal", file, stdin=PASSPHRASE)
    whole = file.read_bytes()
    assert b"canary" not in whole
    assert "passphrase is wrong" in refusal(new, "import", file, stdin="other\n")
    assert "is sealed" in refusal(new, "import", file)

    places = [19, 25, 40, 60, 80, len(whole) - 1, random.Random(4).randrange(len(whole))]
    flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in places]
    for damaged in [*flipped, whole[:50], whole[:-1], whole + b"\n"]:
        file.write_bytes(damaged)
        assert "damaged" in refusal(new, "import", file, stdin=PASSPHRASE)
    file.write_bytes(whole.replace(b"export 1", b"export 2"))
    assert "newer Hob" in refusal(new, "import", file, stdin=PASSPHRASE)
    assert files_of(new) == set()

    file.write_bytes(whole)
    new.output("vault", "add", "Mine", stdin="another-secret\n")
    assert "(vault entries)" in refusal(new, "import", file, stdin=PASSPHRASE)
    new.output("import", file, "--replace", stdin=PASSPHRASE)
    assert new.output("vault", "list") == old.output("vault", "list")


def test_an_import_destroys_nothing_unasked_and_nothing_when_it_fails(old, file):
    before = tables(old)
    write_export(file, topics=[{"id": 1}])
    assert "--replace" in refusal(old, "import", file)
    write_export(file, topics=[{"id": 1}, {"id": 1}])
    assert "two rows" in refusal(old, "import", file, "--replace")
    file.write_text("<html>")
    assert "not an export" in refusal(old, "import", file, "--replace")
    assert "Cannot read" in refusal(old, "import", file.parent / "missing")
    assert tables(old) == before

    write_export(file, topics=[{"id": 1}])
    old.output("import", file, "--replace")
    assert {name: rows for name, rows in tables(old).items() if rows} == {"topics": [{"id": 1}]}


def test_a_file_cannot_lower_todays_spending(old, server, file):
    old.env["HOB_LLM_PAID"] = "on"
    server.script(billed(say("Hello."), 900, 100))
    old.output("ask", "hello")
    [today] = tables(old)["days"]

    for days, paid in [([], 1000), ([today | {"paid": 5}], 1000), ([today | {"paid": 1500}], 1500)]:
        write_export(file, days=days)
        old.output("import", file, "--replace")
        assert json.loads(old.output("usage", "--json"))["today"]["paid"] == paid


def test_standing_grants_are_shown_and_come_only_when_asked_for(new, file):
    write_export(file, grants=[GRANT])
    assert "left out, so Hob will ask again:\n  “Pay now” in Shop" in new.run("import", file).stderr
    assert json.loads(new.output("grants", "--json")) == []
    assert "“Pay now” in Shop" in new.run("import", file, "--grants").stderr
    assert json.loads(new.output("grants", "--json")) == [GRANT]


def test_a_scenes_apps_are_shown_and_its_time_for_replying_stays_behind(new, file):
    scene = {"id": 1, "name": "duty", "apps": [["Chat", "chat-bin"]], "time_unspent": True}
    state = {"id": 3, "active": "duty", "stretch": {"until_ms": 2**50, "sent": []}}
    write_export(file, scenes=[scene], state=[state])
    assert "“duty” may act unasked in: Chat, chat-bin" in new.run("import", file, "--grants").stderr
    arrived = tables(new)
    assert arrived["scenes"] == [scene | {"time_unspent": False}]
    assert arrived["state"][0]["stretch"]["until_ms"] == 0


def test_a_scenes_grants_come_only_when_asked_for(old, new, file):
    grant = "--act-in", "chatter", "--reply-minutes", "90"
    old.output("scenes", "save", "away", "--prompt", "I am out.", *grant)
    old.output("export", file)
    said = new.run("import", file).stderr
    assert "“away” came without its grants to act or reply unasked in: chatter" in said
    [scene] = tables(new)["scenes"]
    assert (scene["prompt"], scene["apps"], scene["reply_minutes"]) == ("I am out.", [], 0)

    new.output("import", file, "--replace", "--grants")
    [scene] = tables(new)["scenes"]
    assert (scene["apps"], scene["reply_minutes"]) == ([["chatter"]], 90)


def test_import_and_wipe_wait_for_hob_to_end(old, file):
    old.output("export", file)
    with old.running():
        assert "End it first" in refusal(old, "import", file, "--replace")
        assert "End it first" in refusal(old, "wipe", "--yes")
        assert old.call("list_pages")["count"] == 1


def test_wipe_asks_and_leaves_only_what_it_says(old):
    old.output("vault", "add", "Bank", stdin="hunter2-secret\n")
    old.output("config", "set", "llm_api_key", stdin="sk-12345678\n")
    old.output("config", "set", "max_steps", "9")
    (old.home / "data" / "mine.txt").touch()
    (old.home / "state" / "llama-server.log").touch()
    for answer in ("", "\n", "no\n"):
        assert "Nothing was erased" in refusal(old, "wipe", stdin=answer)
    assert old.call("list_pages")["count"] == 1

    assert "mine.txt" in old.run("wipe", stdin="yes\n").stderr
    assert files_of(old) == {"config/settings.conf", "data/keys.json", "data/mine.txt"}
    assert list(json.loads((old.home / "data/keys.json").read_text())["keys"]) == ["llm_api_key"]
    assert old.call("list_pages")["count"] == 0


@pytest.mark.parametrize("broken", ["hob.db", "keys.json"])
def test_wipe_works_when_the_store_cannot_be_opened(old, broken, file):
    (old.home / "data" / broken).write_text("garbage")
    (old.home / "data" / "hob.db-wal").write_text("garbage")
    refusal(old, "export", file)
    assert list(file.parent.glob("*.part")) == []
    assert not file.exists()

    old.output("wipe", "--yes")
    assert files_of(old) <= {"data/keys.json"}
    assert old.call("list_pages")["count"] == 0


@pytest.mark.usefixtures("keyring")
def test_wipe_takes_the_keys_out_of_the_keyring(hob):
    hob.call("show_html", html="x")
    copies = {path: path.read_bytes() for path in (hob.home / "data").iterdir()}
    hob.output("wipe", "--yes")
    for path, content in copies.items():
        path.write_bytes(content)
    assert "keyring" in refusal(hob, "pages")


def test_what_moves_is_counted_in_the_persons_words(old, new, file, server):
    old.call("show_html", html="<p>Again", revise=1)
    server.script(say("Hello."))
    old.output("ask", "Hi")
    counts = "2 log entries, 2 messages, 1 page."
    assert f"Exported: {counts}" in old.run("export", str(file)).stderr
    welcome = new.run("import", str(file)).stderr
    assert f"Imported: {counts}" in welcome
    assert "hob setup" in welcome
    assert "(a conversation, pages)" in refusal(new, "import", str(file))
    new.env["HOB_LANG"] = "zh"
    assert "1 个页面" in new.run("import", "--replace", str(file)).stderr
