from string import Formatter

from PySide6.QtCore import QTranslator

from hubalign.gui.translation import CONTEXT
from scripts import translations


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text)} - {None}


def test_all_of_the_window_is_translated_and_compiled(qapp):
    """`python -m scripts.translations` adds new texts to the Linguist file, and compiles it."""
    known, compiled = translations.translated(translations.FOLDER / "ja.ts"), QTranslator()
    assert compiled.load(str(translations.FOLDER / "ja.qm"))
    assert [text for text in translations.required() if not known.get(text)] == []
    for source, text in known.items():
        assert not text or (compiled.translate(CONTEXT, source) == text and fields(source) == fields(text))
