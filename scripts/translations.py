"""Bring the Qt Linguist files up to date with the source, and compile them.

Qt's lupdate would find only the calls to `tr`. The window also shows texts from the table of actions and from the
layers below it, which import no Qt.
"""

import ast
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from hubalign import RESOURCES
from hubalign.formats import registry
from hubalign.gui.actions import ACTIONS
from hubalign.gui.translation import CONTEXT
from hubalign.model import labels, methods, word_pair
from hubalign.services.lexicon.word_pairs import Verdict
from hubalign.services.talks import Status
from hubalign.services.teams.manager import SOURCE_TEXT
from hubalign.storage.database import CAUSES
from hubalign.storage.decisions import Topic
from hubalign.storage.log import EditKind

FOLDER = RESOURCES / "translations"
_MARKING = {"tr": 0, "tr_noop": 0, "NothingToDo": 0}  # each call's name, and the argument that is shown
_BELOW = {"HubalignError": 0, "progress": 0, "FileError": 1, "Outdated": 1, "error": 0}


def required() -> list[str]:
    """The window's own words."""
    listed = [
        *(text for action in ACTIONS.values() for text in (action.text, action.button)),
        *(
            *EditKind,
            SOURCE_TEXT,
            *Status,
            *Verdict,
            *Topic,
            *labels.LABELS,
            *word_pair.EVIDENCE_TEMPLATES,
            *word_pair.QUEUE_NOTICES,
        ),
        *(*methods.METHODS.values(), *methods.LEXICON_METHODS.values()),
        *(*registry.EVERYTHING, *(each.name for each in registry.FORMATS)),
    ]
    return list(dict.fromkeys(filter(None, map(str, [*listed, *_literals(_MARKING)]))))


def translated(path: Path) -> dict[str, str]:
    """The translation of each text in a Linguist file. It is empty where there is none yet."""
    messages = etree.parse(path).iter("message")
    return {each.findtext("source", ""): each.findtext("translation", "") for each in messages}


def _literals(calls: dict[str, int]) -> Iterator[str]:
    for path in sorted((RESOURCES.parent / "hubalign").rglob("*.py")):
        if path.parent.name == "cli":
            continue
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call):
                at = calls.get(getattr(node.func, "id", "") or getattr(node.func, "attr", ""))
                for argument in node.args[at : at + 1] if at is not None else ():
                    for each in (argument.body, argument.orelse) if isinstance(argument, ast.IfExp) else (argument,):
                        if isinstance(each, ast.Constant) and isinstance(each.value, str):
                            yield each.value


def main() -> None:
    """Rewrite and compile each Linguist file."""
    sources = dict.fromkeys([*required(), *_literals(_BELOW), *CAUSES])
    for path in FOLDER.glob("*.ts"):
        known, root = translated(path), etree.Element("TS", version="2.1", language=path.stem)
        context = etree.SubElement(root, "context")
        etree.SubElement(context, "name").text = CONTEXT
        for source in sources:
            message = etree.SubElement(context, "message")
            etree.SubElement(message, "source").text = source
            etree.SubElement(
                message, "translation", {} if known.get(source) else {"type": "unfinished"}
            ).text = known.get(source)
        path.write_bytes(
            etree.tostring(root, encoding="utf-8", xml_declaration=True, doctype="<!DOCTYPE TS>", pretty_print=True)
        )
        subprocess.run([Path(sys.executable).with_name("pyside6-lrelease"), path], check=True)


if __name__ == "__main__":
    main()
