import pytest

from hubalign import effort
from hubalign.model import Side, chain
from hubalign.model.edits import row_edits
from hubalign.model.link import in_order
from hubalign.storage.log import EditKind
from tests.builders import project_with
from tests.demo import REFERENCE


@pytest.fixture
def opened(start, demo, tmp_path):
    return lambda links, **options: start(project_with(tmp_path / "p.hubalign", talk=demo.with_links(links)), **options)


def test_realigning_spares_confirmed_rows_and_one_undo_takes_it_back(opened):
    user = opened(in_order(*REFERENCE[-1].below))
    user.press("Down", "Down", "Return")
    before = list(user.links)
    user.press("Ctrl+R")
    user.settle()
    assert before[2] in user.links and effort.minimum(user.links, REFERENCE) < 20 < effort.minimum(before, REFERENCE)
    assert "automatic" in user.status and "moved 0" in user.status
    user.press("Ctrl+Z")
    assert list(user.links) == before

    user.press("Home", "Down", "Down", "Down", *["Shift+Down"] * 8, "R")
    user.settle()
    assert user.links[:3] == before[:3] and user.links[-50:] == before[-50:] and list(user.links) != before

    user.press("Home", "PgDown", "PgDown", "PgDown", "Ctrl+R", "M")
    changed = list(user.links)
    user.settle()
    assert list(user.links) == changed and "meanwhile" in user.message


def test_two_sentences_that_belong_together_come_into_one_row(opened):
    user, wanted = opened(in_order(*REFERENCE[-1].below)), REFERENCE[-4]
    for side in Side:
        user.view.go_to_sentence(side, wanted.on(side)[0])
        user.press("P")
    user.settle()
    assert wanted.target[0] in user.links[row_edits.row_of(user.links, Side.SOURCE, wanted.source[0])].target
    assert user.session.editor.entries[-1].pins == 1


def test_an_alternative_is_taken_with_a_key_and_counts_as_its_moves(opened):
    user = opened(chain([(2, 2), *(link.shape for link in REFERENCE[2:])]), aligner=True)
    user.until(lambda: user.workspace.alternatives.offered)
    user.press("1")
    assert user.shapes == [link.shape for link in REFERENCE]
    assert "moved 2" in user.status and user.session.editor.entries[-1].kind == EditKind.ALTERNATIVE
    user.press("1")
    assert "moved 2" in user.status and "No such alternative" in user.message
