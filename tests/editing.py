"""Random edits of every kind, drawn from anything that has `randrange` and `choice`."""

from contextlib import suppress

from hubalign.model import Sentence, Side, chain
from hubalign.model.edits.row_edits import Direction, NothingToDo
from hubalign.storage.log import EditKind


def _row(editor, random):
    return random.randrange(len(editor.links))


def _rows(editor, random):
    first = _row(editor, random)
    return range(first, min(first + random.randrange(1, 4), len(editor.links)))


def _sentence(editor, random):
    side = random.choice([side for side in Side if editor.bitext.on(side).sentences])
    return side, random.randrange(len(editor.bitext.on(side).sentences))


def _sentences(editor, random):
    side, first = _sentence(editor, random)
    return side, range(first, min(first + random.randrange(1, 4), len(editor.bitext.on(side).sentences)))


def _regrouped(editor, random):
    rows = _rows(editor, random)
    top, bottom = editor.links[rows[0]].above, editor.links[rows[-1]].below
    left, shapes = [b - a for a, b in zip(top, bottom, strict=True)], []
    while any(left):
        shape = [random.randrange(count + 1) for count in left]
        shapes.append(shape if any(shape) else left)
        left = [count - taken for count, taken in zip(left, shapes[-1], strict=True)]
    return rows, chain(shapes, *top)


def _split(editor, random):
    row = _row(editor, random)
    editor.split(row, *(random.randrange(count + 1) for count in editor.links[row].shape))


def _cut(editor, random):
    side, index = _sentence(editor, random)
    editor.cut(side, index, random.randrange(len(editor.bitext.on(side).sentences[index].text) + 1))


def _retype(editor, random):
    side, index = _sentence(editor, random)
    old = editor.bitext.on(side).sentences[index]
    at = random.randrange(len(old.text) + 1)
    text = old.text[:at] + random.choice(["x", " 誤 ", "=SUM(A1)"]) + old.text[at + random.randrange(4) :]
    editor.rewrite({(side, index): old.with_text(text)})


def _note(editor, random):
    side, index = _sentence(editor, random)
    editor.rewrite({(side, index): editor.bitext.on(side).sentences[index].with_note("<script>\n注")}, EditKind.NOTE)


ROW_EDITS = {
    "add": lambda e, r: e.add_missing(_row(e, r), r.choice(list(Side)), r.choice(list(Direction))),
    "move": lambda e, r: e.move(*_sentence(e, r), r.choice(list(Direction)), r.choice([False, True])),
    "drag": lambda e, r: e.drag(*_sentence(e, r), _row(e, r), r.choice([False, True])),
    "merge": lambda e, r: e.merge(_rows(e, r)),
    "split": _split,
    "swap": lambda e, r: e.swap(_row(e, r)),
    "alternative": lambda e, r: e.take_alternative(*_regrouped(e, r)),
    "confirm": lambda e, r: e.confirm(_rows(e, r)),
    "confirm all": lambda e, r: e.confirm(range(len(e.links))),
    "unconfirm": lambda e, r: e.confirm(_rows(e, r), False),
    "label": lambda e, r: e.label([_sentence(e, r), _sentence(e, r)], "error"),
    "note": _note,
}
OTHER_EDITS = {
    "realign": lambda e, r: e.take_realignment(*_regrouped(e, r), r.randrange(3)),
    "retype": _retype,
    "cut": _cut,
    "join": lambda e, r: e.join(*_sentences(e, r)),
    "type": lambda e, r: e.insert(r.choice(list(Side)), _row(e, r), r.randrange(3), Sentence("Typed in later.")),
    "delete": lambda e, r: e.delete(*_sentences(e, r)),
}
EDITS = ROW_EDITS | OTHER_EDITS


def edit(editor, random, name):
    """Whether the edit was made. One that has no effect where it falls is refused."""
    with suppress(NothingToDo):
        EDITS[name](editor, random)
        return True
    return False
