from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hubalign.gui.dialogs.replace_all import ReplaceAllDialog
from hubalign.gui.dialogs.sentence import SentenceDialog
from hubalign.gui.table.model import start_text
from hubalign.model import Sentence, Side, chain
from hubalign.model.word_links import TextRange
from tests.builders import bitext, project_with
from tests.gui.driver import click, enter, fill


def sentences(user, side=Side.TARGET):
    return user.session.editor.bitext.on(side).sentences


def test_text_and_times_are_edited_and_a_bad_time_is_explained(rows):
    user = rows((1, 1))

    def answer(dialog):
        dialog.text.selectAll()
        QTest.keyClicks(dialog.text, "Good <b>day</b>.")
        enter(dialog.start, "soon")
        assert "m:ss.s" in dialog.problem.text()
        enter(dialog.start, "1:00")
        assert "end before" in dialog.problem.text()
        enter(dialog.start, "０:０１,５")

    with user.answering(SentenceDialog, answer):
        user.press("Right", "E")
    assert sentences(user)[0][:2] == ("Good <b>day</b>.", 1.5)
    assert "added 0  ·  moved 0" in user.status


def test_a_sentence_is_cut_at_the_cursor_and_joined_again(start, tmp_path):
    talk = bitext([Sentence("𠮷田です。どうも。", 0, 9)], ["Hello."], chain([(1, 1)]))
    user = start(project_with(tmp_path / "p.hubalign", talk=talk))

    def answer(dialog):
        QTest.keyClick(dialog.text, Qt.Key.Key_Return)
        assert "inside the text" in dialog.problem.text()
        for key in [Qt.Key.Key_Right] * 5 + [Qt.Key.Key_Return]:
            QTest.keyClick(dialog.text, key)

    with user.answering(SentenceDialog, answer):
        user.press("C")
    assert [each[:3] for each in sentences(user, Side.SOURCE)] == [("𠮷田です。", 0, 5), ("どうも。", 5, 9)]
    user.press("Shift+C")
    assert [each[:3] for each in sentences(user, Side.SOURCE)] == [("𠮷田です。どうも。", 0, 9)]


def test_a_missing_sentence_is_typed_and_deleted(rows):
    user = rows((1, 0), (1, 1))
    with user.answering(SentenceDialog, lambda d: (QTest.keyClicks(d.text, "Well."), QTest.keyClick(d.text, "\r"))):
        user.press("Right", "I")
    assert user.shapes == [(1, 1), (1, 1)] and sentences(user)[0].text == "Well."
    user.press("Del", "Left", "Del")
    assert user.shapes == [(1, 1)]
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.shapes == [(1, 1), (1, 1)]


def test_labels_and_notes_go_with_their_sentences(rows):
    user = rows((2, 1), (1, 1))
    user.press("Down", "O")
    with user.picking("summ"):
        user.press("Shift+T")
    with user.picking("直訳"):
        user.press("T")
    with user.typing("<i>unclear</i>"):
        user.press("Shift+E")
    user.press("S")
    assert [each.labels for each in sentences(user, Side.SOURCE)] == [("summary",), ("omitted", "summary", "直訳"), ()]
    assert sentences(user, Side.SOURCE)[1].note == "<i>unclear</i>" and sentences(user)[0].labels == ("summary",)
    user.press("Ctrl+L")
    assert user.workspace.filter.label.findText("直訳") > 0


def find_panel(start, tmp_path):
    speech = ["ﾃﾞｰﾀを見ます。", "以上です。"]
    one = bitext(speech, ["Look at the DATA.", "Data, data."], chain([(1, 1), (1, 1)]))
    two = bitext(speech, ["See the figures."], chain([(1, 1), (1, 0)]))
    user = start(project_with(tmp_path / "p.hubalign", one=one, two=two))
    user.press("Ctrl+F")
    return user, user.workspace.find_panel


def test_a_search_shows_how_each_interpreter_rendered_a_word(start, tmp_path):
    user, panel = find_panel(start, tmp_path)
    enter(panel.text, "データ")
    user.until(lambda: panel.hits)
    assert [hit.facing for hit in panel.hits] == ["Look at the DATA.", "See the figures."]
    user.press("Down")
    assert user.session.talks[user.session.editor.version].name == "two"
    user.press("A", "Esc", "A")
    assert panel.text.text() == "データa" and user.shapes == [(2, 1)]


def test_hits_are_replaced_one_by_one_or_all_at_once(start, tmp_path):
    user, panel = find_panel(start, tmp_path)
    panel.regular.setChecked(True)
    enter(panel.text, "(ｄata")
    user.until(lambda: "not a regular expression" in panel.state.text())
    enter(panel.text, "(ｄ)ata|figures")
    user.until(lambda: len(panel.hits) == 4)
    enter(panel.new, r"\1atum")
    assert "case differs" in user.message and panel.list.line == 1
    panel.case.setFocus()
    QTest.keyClick(panel.case, Qt.Key.Key_End)
    user.until(lambda: len(panel.hits) == 4)
    enter(panel.new, r"\1atum")
    assert user.texts(Side.TARGET) == ["Look at the Datum.", "Data, data."]
    user.until(lambda: len(panel.hits) == 3)
    fill(panel.new, "x")

    def agree(dialog):
        assert [dialog.list.lines.cells(line) for line in range(dialog.list.lines.count)] == [
            ("two", "1", "See the 【figures】.", "See the 【x】."),
            ("one", "2", "【Data】, 【data】.", "【x】, 【x】."),
        ]
        assert user.texts(Side.TARGET) == ["See the figures."]
        click(dialog.ok)

    with user.answering(ReplaceAllDialog, agree):
        panel.every.click()
    user.settle()
    user.view.setFocus()
    user.session.visit(next(iter(user.session.talks)))
    assert user.texts(Side.TARGET) == ["Look at the Datum.", "x, x."]
    user.press("Ctrl+Z", "Ctrl+PgDown")
    assert user.texts(Side.TARGET) == ["See the x."]
    user.press("Ctrl+PgUp")
    assert user.texts(Side.TARGET)[1] == "Data, data."


def test_other_interpreters_stand_beside_the_row(start, tmp_path):
    one = bitext(["朝です。", "晴れです。"], ["Morning.", "Sunny."], chain([(1, 1), (1, 1)]))
    two = bitext(["朝です。晴れです。"], ["A <b>fine</b> morning."], chain([(1, 1)]))
    user = start(project_with(tmp_path / "p.hubalign", one=one, two=two))
    user.press("Down")
    user.until(lambda: "two" in user.workspace.interpreters.page.toPlainText())
    assert "morning." in user.workspace.interpreters.page.toPlainText()


def test_the_time_that_a_cut_makes_up_and_its_lag_show_as_estimates_until_it_is_typed(start, tmp_path):
    source = [Sentence("どうも。", 0, 2), Sentence("さて。", 4, 6)]
    talk = bitext(source, [Sentence("Hi. So.", 2, 8)], chain([(2, 1)]))
    user = start(project_with(tmp_path / "p.hubalign", talk=replace(talk, offset=0)))

    def cut(dialog):
        for key in [Qt.Key.Key_Right] * 3 + [Qt.Key.Key_Return]:
            QTest.keyClick(dialog.text, key)

    def retime(dialog):
        assert [mark.isVisible() for mark in dialog.marks] == [True, False]
        enter(dialog.start, "5.5")

    with user.answering(SentenceDialog, cut):
        user.press("Right", "C")
    user.press("D")
    assert [start_text(each) for each in sentences(user)] == ["0:02", "≈0:05"]
    assert [user.view.rows.lag(link) for link in user.links] == ["+2.0 s", "≈+1.4 s"]  # 4/7 of the way from 2 s to 8 s
    with user.answering(SentenceDialog, retime):
        user.press("Down", "E")
    assert user.view.rows.lag(user.view.link) == "+1.5 s"


def test_a_cut_inside_a_tag_goes_to_its_edge(start, tmp_path):
    user = start(project_with(tmp_path / "p.hubalign", talk=bitext(["はい (F えーと) 次です。"], [], chain([(1, 0)]))))

    def cut(dialog):
        for key in (*[Qt.Key.Key_Right] * 9, Qt.Key.Key_Return):
            QTest.keyClick(dialog.text, key)

    with user.answering(SentenceDialog, cut):
        user.press("C")
    assert user.texts(Side.SOURCE) == ["はい (F えーと)", "次です。"]


def test_accepted_rows_and_labels_on_parts_are_seen_as_such(rows):
    user = rows((1, 1), (1, 1), (1, 1))
    user.workspace.operations.edit(lambda editor: editor.accept(range(1, 2)))
    user.workspace.operations.edit(lambda editor: editor.label_words(Side.TARGET, TextRange(1, 8, 16), "unclear"))
    assert "0 of 3 rows confirmed  ·  1 accepted unread" in user.status
    assert "not confirmed" in user.view.rows.index(1, 0).data(Qt.ItemDataRole.ToolTipRole)
    user.filter_by("status", "Accepted")
    assert user.view.rows.shown == [1]
    (box,) = user.view.cells.boxes(user.links[1], Side.TARGET)
    assert "(part)" in box.layout.text() and (8, 8) in [(each.start, each.length) for each in box.layout.formats()]
