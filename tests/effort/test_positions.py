import pytest

from hubalign.effort import positions
from hubalign.model import HubalignError, Sentence, Side, chain
from tests.builders import bitext, numbered, opened, project_with


@pytest.fixture
def editor(tmp_path):
    with opened(project_with(tmp_path / "p.hubalign", talk=numbered([(1, 1), (2, 1), (1, 1)])), "talk") as editor:
        yield editor


def test_a_difference_names_the_rows_of_each_alignment_and_its_moves():
    found = positions.compare(numbered([(1, 1)] * 5), numbered([(2, 2), (1, 1), (1, 2), (1, 0)]))
    assert found.differences == [(range(2), range(1), 2), (range(3, 5), range(2, 4), 1)]
    assert (found.effort.minimum, found.effort.matches.f1) == (3, 2 / 8)


def test_omissions_that_are_only_grouped_or_ordered_in_another_way_are_no_difference():
    found = positions.compare(numbered([(1, 1), (2, 0), (0, 1)]), numbered([(1, 1), (0, 1), (1, 0), (1, 0)]))
    assert (found.differences, found.effort.minimum) == ([], 0)


def test_a_sentence_that_one_has_deleted_or_typed_is_left_out(editor):
    editor.delete(Side.SOURCE, range(1, 2))
    editor.insert(Side.TARGET, 0, 0, Sentence("Hello."))
    for pair in ((editor.start, editor.bitext), (editor.bitext, editor.start)):
        found = positions.compare(*pair)
        assert (found.differences, found.effort.matches.f1) == ([], 1)


def test_a_cut_is_a_difference_only_once_the_rows_part_there(editor):
    editor.cut(Side.TARGET, 1, 7)
    assert positions.compare(editor.bitext, editor.start).differences == []
    editor.split(1, 1, 1)
    assert positions.compare(editor.bitext, editor.start).differences == [(range(1, 3), range(1, 2), 2)]


def test_a_joined_sentence_started_in_its_first_parts_row(editor):
    editor.join(Side.SOURCE, range(2))
    start, now = positions.on_current_sentences(editor.start, editor.bitext)
    assert [link.shape for link in start.links] == [link.shape for link in now.links] == [(1, 1)] * 3


def test_other_transcripts_are_refused_with_the_first_difference():
    one, other = (bitext(["蜂です。"], [text], chain([(1, 1)])) for text in ("A bee.", "A wasp."))
    with pytest.raises(HubalignError, match="interpreter's first differ at character 2"):
        positions.compare(one, other)
