"""The manual's examples: `pycon` blocks as doctests, `sh` blocks as commands, and `json` blocks as bitext files."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

import hubalign
from hubalign.cli import parser
from hubalign.formats import registry
from hubalign.services.files.imports import DEMO_FILES

DOCS = Path(__file__).parents[1] / "docs"


def blocks(page, kind):
    return re.findall(rf"(?ms)^```{kind}\n(.*?)^```", (DOCS / page).read_text("utf-8"))


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("talks").mkdir()
    for path in DEMO_FILES:
        shutil.copy(path, tmp_path)
        shutil.copy(path, f"talks/talk1 {path.name}")
    Path("terms.csv").write_text("ja,en\n巣箱,hive\n", "utf-8")
    Path("words.txt").write_text("巣箱\n", "utf-8")


@pytest.mark.parametrize("page", ["library.md", "architecture.md", "words.md"])
def test_the_python_examples_give_what_they_show(page):
    test = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page, page, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert result.attempted and not result.failed


def test_the_commands_run_and_write_their_outputs(run):
    lines = "".join(blocks("commands.md", "sh")).splitlines()
    assert len(lines) > 20
    for words in map(shlex.split, lines):
        before = set(Path().iterdir())
        status, _, error = run(*words[1:])
        assert status == 0, (words, error)
        assert "-o" not in words or set(Path().iterdir()) > before or words[-1].endswith(".hubalign"), words


def test_the_bitext_example_reads():
    Path("a.json").write_text(blocks("formats.md", "json")[0], "utf-8")
    assert hubalign.rows(hubalign.read("a.json")).target.tolist() == ["(F uh) Good morning."]


def test_every_command_format_and_function_is_in_the_manual():
    commands = re.findall(r"(?m)^    ([a-z-]+)\b", parser().format_help())
    for page, names in (
        ("commands.md", commands),
        ("exports.md", [each.key for each in registry.WRITABLE]),
        ("library.md", hubalign.__all__),
    ):
        text = (DOCS / page).read_text("utf-8")
        assert names and [name for name in names if not re.search(rf"[`.]{name}\b", text)] == []
