import json
import subprocess
import sys

import pytest

from hubalign.cli import common
from hubalign.formats import read_bitext, write_bitext
from hubalign.model import RowState
from hubalign.services.files.imports import DEMO_FILES
from tests.builders import numbered
from tests.demo import REFERENCE


def test_two_transcripts_are_aligned_and_scored(run, demo, tmp_path):
    write_bitext(demo.with_links(REFERENCE), tmp_path / "reference.json")
    moves = {}
    for method in ("naive", "timed"):
        assert run("align", *DEMO_FILES, "-o", tmp_path / "out.json", "--method", method)[:2] == (0, "")
        written = json.loads((tmp_path / "out.json").read_text("utf-8"))
        assert len(written["confidence"]) == len(written["links"])
        figures = json.loads(run("effort", tmp_path / "out.json", tmp_path / "reference.json", "--json")[1])
        assert list(figures) == ["added", "moved", "greedy", "minimum", "precision", "recall", "f1"]
        moves[method] = figures["greedy"]
    assert moves["timed"] <= 0.222 * moves["naive"]


def test_a_folder_is_aligned_afresh_under_the_same_names(run, tmp_path):
    (tmp_path / "in").mkdir()
    for name in "ab":
        write_bitext(numbered([(3, 0), (0, 3)]), tmp_path / "in" / f"{name}.json")
    assert run("align", tmp_path / "in", "-o", tmp_path / "out", "--method", "naive")[0] == 0
    assert [link.shape for link in read_bitext(tmp_path / "out" / "b.json").links] == [(1, 1)] * 3
    assert json.loads(run("effort", tmp_path / "out", tmp_path / "in", "--json")[1])["minimum"] == 6


def test_finished_work_is_imported_and_comes_out_again(run, demo, tmp_path):
    write_bitext(demo.with_links(REFERENCE), tmp_path / "bees.json")
    project = tmp_path / "p.hubalign"
    assert run("import", project, tmp_path / "bees.json", "--corrected")[0] == 0
    assert "left as it is" in run("import", project, tmp_path / "bees.json")[2]
    assert run("export", project, "--format", "json", "-o", tmp_path / "out")[0] == 0
    back = read_bitext(tmp_path / "out" / "bees.json")
    assert [sentence._replace(id="") for sentence in back.source.sentences] == demo.source.sentences
    assert back.source.units == demo.source.units
    assert back.links == [link._replace(state=RowState.CONFIRMED) for link in REFERENCE]


def test_inspect_lists_units_before_cutting(run):
    (tier,) = json.loads(run("inspect", DEMO_FILES[0], "--json")[1])["tiers"]
    assert tier["segments"][0]["text"] == "皆さん、こんにちは。"


BAD = {
    "empty.txt": (b" \n", "empty"),
    "binary.txt": (bytes(range(256)) * 4, "not a text file"),
    "cut.json": (b'{"source": [{"text": "a"}, {"te', "cut off"),
    "cut.tsv": (b"1\t0\t1000\tOne.\n2\t1000\t2000\tTwo.\n3\t20", "line 3"),
    "cut.ciair": (b"0001 - 00:01:000-00:02:000 I:\nOne<SB>\n0002 - 00:0", "cut off"),
    "missing.txt": (None, "no such file"),
    "same.tsv": (DEMO_FILES[0].read_bytes(), "same transcript"),
}


@pytest.mark.parametrize("name", BAD)
def test_bad_input_is_named_and_changes_nothing(run, tmp_path, demo_project, name):
    data, cause = BAD[name]
    if data is not None:
        (tmp_path / name).write_bytes(data)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for command in (
        ["align", "-o", tmp_path / "out.json"],
        ["import", tmp_path / "new.hubalign"],
        ["import", demo_project],
    ):
        status, out, error = run(*command, DEMO_FILES[0], tmp_path / name)
        assert (status, out) == (1, "") and name in error and cause in error
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("command", ["report", "export", "open"])
def test_a_file_that_is_not_a_project_is_refused(run, tmp_path, command):
    path = tmp_path / "notes.hubalign"
    path.write_text("Just some notes.")
    output = {"report": ["-o", tmp_path / "r.html"], "export": ["-o", tmp_path / "r.json"], "open": []}[command]
    status, _, error = run(command, path, *output)
    assert status == 1 and "notes.hubalign: this is not a hubalign project" in error
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "Just some notes."


def modules_after(*commands):
    script = f"""
import contextlib, sys
from hubalign.cli import main
for command in {[[str(word) for word in command] for command in commands]!r}:
    with contextlib.suppress(SystemExit):
        assert main(command) == 0
print(*sys.modules)"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True)
    return set(done.stdout.splitlines()[-1].split())


def test_no_command_but_the_window_imports_qt(tmp_path):
    project = tmp_path / "p.hubalign"
    modules = modules_after(["import", project, *DEMO_FILES], ["report", project, "-o", tmp_path / "r.html"])
    assert "pandas" in modules and "PySide6" not in modules


def test_help_imports_no_numeric_library():
    assert modules_after(["--help"]).isdisjoint({"numpy", "scipy", "pandas", "numba", "fugashi"})


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the window would use the user's own settings")
def test_with_no_console_the_launcher_shows_a_bad_project_in_a_dialog(python, tmp_path, monkeypatch):
    for name in ("CONFIG", "DATA"):
        monkeypatch.setenv(f"XDG_{name}_HOME", str(tmp_path))
    script = """import os, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLabel
from hubalign.cli import launcher
def look():
    dialog = QApplication.activeModalWidget()
    os.write(1, " ".join(label.text() for label in dialog.findChildren(QLabel)).encode() if dialog else b"")
    os._exit(0)
loop = QApplication.exec
QApplication.exec = lambda _: QTimer.singleShot(500, look) or loop()
sys.stdout = sys.stderr = None
launcher()"""
    assert "absent.hubalign" in python("-c", script, tmp_path / "absent.hubalign").stdout


def test_a_corrected_file_is_refused_until_it_is_asked_to_replace_the_talks_transcript(run, tmp_path):
    project, speaker = tmp_path / "p.hubalign", tmp_path / "speaker.tsv"
    text = DEMO_FILES[0].read_text("utf-8")
    speaker.write_text(text, "utf-8")
    command = "import", project, speaker, DEMO_FILES[1], "--name", "bees", "--method", "naive"
    assert run(*command)[0] == 0
    speaker.write_text(text.replace("こんにちは", "こんばんは"), "utf-8")
    status, _, messages = run(*command)
    assert status == 1 and "--replace" in messages
    assert run(*command, "--replace")[0] == 0
    assert run("export", project, "-o", tmp_path / "out.json")[0] == 0
    assert read_bitext(tmp_path / "out.json").source.sentences[0].text == "皆さん、こんばんは。"


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_is_drawn_on_a_terminal_only_and_makes_way_for_messages(capsys, monkeypatch, is_terminal):
    monkeypatch.setattr(common, "_QUICK", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    common.progress()("Aligning", 0.5)
    common.say("Done.")
    *drawn, last = capsys.readouterr().err.split("\r")
    assert last == "Done.\n" and ("Aligning:  50%" in "".join(drawn)) is is_terminal
