"""The one table of actions, from which the menus, the toolbar, the command list and the sheet of keys are made."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from PySide6.QtCore import Qt

from hubalign.gui import prompts
from hubalign.gui.dialogs.reports import AlignersDialog, ReportDialog
from hubalign.gui.table.model import doubtful
from hubalign.gui.translation import tr_noop
from hubalign.gui.workspace import Workspace
from hubalign.model import Side
from hubalign.model.edits.row_edits import Direction
from hubalign.services.lexicon.word_pairs import Verdict


class Needs(IntEnum):
    """What must be open for an action to be enabled."""

    NOTHING = 0
    PROJECT = 1
    TALK = 2


@dataclass(frozen=True)
class Action:
    """Something that the user can ask for, with its text and keys."""

    name: str
    text: str
    keys: str
    """Alternatives have "; " between them. On macOS, Ctrl is the Command key."""
    run: Callable[[Workspace], object]
    needs: Needs = Needs.TALK
    button: str = ""
    """Its short text, if it has a button."""
    repeats: bool = False
    """Whether holding the key down does it again."""


UP, DOWN, NOTHING, PROJECT = Direction.UP, Direction.DOWN, Needs.NOTHING, Needs.PROJECT
SOURCE, TARGET, SCHEME = Side.SOURCE, Side.TARGET, Qt.ColorScheme
_SURE, _DONE = tr_noop("No row is marked as doubtful."), tr_noop("Every row of this talk is confirmed.")

# A menu is a list of groups, with a line between them.
# fmt: off
MENUS: dict[str, list[list[Action]]] = {
    tr_noop("&File"): [[
        Action("import", "Import talks…", "Ctrl+I", lambda w: w.file_commands.import_talks(), NOTHING),
        Action("open", "Open a project…", "Ctrl+O", lambda w: w.file_commands.choose_project(), NOTHING),
        Action("demo", "Open the demo", "", lambda w: w.file_commands.open_demo(), NOTHING),
        Action("close", "Close the project", "Ctrl+W", lambda w: w.session.close_project(), PROJECT),
    ], [
        Action("export", "Export talks…", "Ctrl+Shift+E", lambda w: w.file_commands.export_talks()),
        Action("report", "Effort report…", "Ctrl+E", lambda w: ReportDialog(w.session).ask()),
        Action("aligners", "Compare aligners…", "", lambda w: AlignersDialog(w.session).ask()),
        Action("train", "Train the aligner on confirmed rows", "", lambda w: w.file_commands.train()),
    ], [
        Action("copy", "Save a copy…", "", lambda w: w.recovery_commands.save_copy(), PROJECT),
        Action("restore", "Restore a backup…", "", lambda w: w.recovery_commands.restore(), NOTHING),
    ], [
        Action("name", "Change annotator…", "", lambda w: w.session.ask_name(), NOTHING),
        Action("quit", "Quit", "Ctrl+Q", lambda w: w.session.window.close(), NOTHING),
    ]],
    tr_noop("&Edit"): [[
        Action("undo", "Undo", "Ctrl+Z", lambda w: w.operations.undo(), PROJECT, button="Undo", repeats=True),
        Action("redo", "Redo", "Ctrl+Shift+Z; Ctrl+Y", lambda w: w.operations.redo(), PROJECT, repeats=True),
    ], [
        Action("copy_text", "Copy", "Ctrl+C", lambda w: w.sentence_commands.copy()),
        Action("select_all", "Select all rows", "Ctrl+A", lambda w: w.view.select_all()),
        Action("escape", "Stop the sound and drop the selection", "Esc", lambda w: w.escape()),
    ], [
        Action("find", "Find and replace…", "Ctrl+F", lambda w: w.panels.show(w.find_panel, focus=True)),
        Action("find_next", "Next hit", "Ctrl+G", lambda w: w.panels.show(w.find_panel).next(), repeats=True),
        Action("filter", "Filter the rows…", "Ctrl+L", lambda w: w.filter.open()),
        Action("unfilter", "Show all rows", "Ctrl+Shift+L", lambda w: w.filter.clear()),
    ]],
    tr_noop("&Row"): [[
        Action("add_above", "Add missing sentence from above", "Q", lambda w: w.row_commands.add(UP), button="Add ↑"),
        Action("add_below", "Add missing sentence from below", "A", lambda w: w.row_commands.add(DOWN), button="Add ↓"),
        Action("move_up", "Move sentence to the row above", "W", lambda w: w.row_commands.move(UP), button="Move ↑"),
        Action("move_down", "Move sentence to the row below", "S",
               lambda w: w.row_commands.move(DOWN), button="Move ↓"),
        Action("new_above", "Move sentence to a new row above", "Shift+W", lambda w: w.row_commands.move(UP, True)),
        Action("new_below", "Move sentence to a new row below", "Shift+S", lambda w: w.row_commands.move(DOWN, True)),
    ], [
        Action("merge_below", "Merge with the row below", "M", lambda w: w.row_commands.merge(DOWN), button="Merge"),
        Action("merge_above", "Merge with the row above", "Shift+M", lambda w: w.row_commands.merge(UP)),
        Action("split", "Split the row at the dashed line", "D", lambda w: w.row_commands.split(), button="Split"),
        Action("swap", "Swap an omission and an addition", "B", lambda w: w.row_commands.swap()),
    ], [
        Action("confirm", "Confirm and go on", "Return; Enter", lambda w: w.row_commands.confirm(), button="Confirm"),
        Action("confirm_above", "Confirm up to here", "Ctrl+Return", lambda w: w.row_commands.confirm(True)),
        Action("unconfirm", "Unconfirm", "Shift+Return", lambda w: w.row_commands.unconfirm()),
    ], [
        Action("pin", "These two belong together", "P", lambda w: w.realignment_commands.pin()),
        Action("realign", "Realign the selection, or from here", "R", lambda w: w.realignment_commands.selection()),
        Action("realign_all", "Realign all unconfirmed rows", "Ctrl+R", lambda w: w.realignment_commands.everything()),
    ], [
        Action("take_1", "Take alternative 1", "1", lambda w: w.panels.show(w.alternatives).take(0)),
        Action("take_2", "Take alternative 2", "2", lambda w: w.panels.show(w.alternatives).take(1)),
        Action("take_3", "Take alternative 3", "3", lambda w: w.panels.show(w.alternatives).take(2)),
        Action("take_4", "Take alternative 4", "4", lambda w: w.panels.show(w.alternatives).take(3)),
    ]],
    tr_noop("&Sentence"): [[
        Action("edit", "Edit text and times…", "E; F2", lambda w: w.sentence_commands.edit()),
        Action("cut", "Cut in two…", "C", lambda w: w.sentence_commands.edit(cutting=True)),
        Action("join", "Join with the next sentence", "Shift+C", lambda w: w.sentence_commands.join()),
        Action("type_below", "Type a missing sentence below…", "I", lambda w: w.sentence_commands.type()),
        Action("type_above", "Type a missing sentence above…", "Shift+I",
               lambda w: w.sentence_commands.type(above=True)),
        Action("delete", "Delete the sentence", "Del; Backspace", lambda w: w.sentence_commands.delete()),
    ], [
        Action("label", "Label the sentence…", "T", lambda w: w.sentence_commands.label()),
        Action("label_row", "Label the whole row…", "Shift+T", lambda w: w.sentence_commands.label(whole_rows=True)),
        Action("omitted", "Label as omitted or added", "O", lambda w: w.sentence_commands.label_unrendered()),
        Action("note", "Leave a note…", "Shift+E", lambda w: w.sentence_commands.note()),
    ]],
    tr_noop("T&alk"): [[
        Action("rename", "Rename the talk…", "", lambda w: w.talk_commands.rename()),
        Action("swap_sides", "Swap speaker and interpreter", "", lambda w: w.talk_commands.swap_sides()),
        Action("replace_transcript", "Replace a transcript by a corrected file…", "",
               lambda w: w.talk_commands.replace_transcript()),
    ], [
        Action("remove_talk", "Remove the talk", "", lambda w: w.talk_commands.remove()),
        Action("restore_talk", "Restore a removed talk…", "", lambda w: w.talk_commands.restore(), PROJECT),
    ]],
    tr_noop("&Go"): [[
        Action("doubtful", "Next doubtful row", "F", lambda w: w.row_commands.jump(doubtful, DOWN, _SURE),
               button="Next doubtful"),
        Action("doubtful_back", "Previous doubtful row", "Shift+F", lambda w: w.row_commands.jump(doubtful, UP, _SURE)),
        Action("unconfirmed", "Next unconfirmed row", "U",
               lambda w: w.row_commands.jump(lambda link: not link.confirmed, DOWN, _DONE)),
    ], [
        Action("next_talk", "Next talk", "Ctrl+PgDown", lambda w: w.talk_list.step(1), PROJECT),
        Action("previous_talk", "Previous talk", "Ctrl+PgUp", lambda w: w.talk_list.step(-1), PROJECT),
        Action("talk", "Go to a talk…", "Ctrl+T", lambda w: w.talk_list.pick(), PROJECT),
    ]],
    tr_noop("S&ound"): [[
        Action("play", "Play both, one in each ear", "Space", lambda w: w.sound_commands.play(*Side), button="Play"),
        Action("play_source", "Play the speaker", "Z", lambda w: w.sound_commands.play(SOURCE)),
        Action("play_target", "Play the interpreter", "X", lambda w: w.sound_commands.play(TARGET)),
        Action("speed", "Change the speed", ",", lambda w: w.sound_commands.next_speed()),
        Action("loop", "Loop on or off", ".", lambda w: w.sound_commands.loop()),
    ], [
        Action("recordings", "Attach recordings…", "", lambda w: w.sound_commands.attach()),
        Action("offset", "Set the clock offset…", "", lambda w: w.sound_commands.set_offset()),
    ]],
    tr_noop("&Lexicon"): [[
        Action("accept", "Accept the pair", "Y", lambda w: w.lexicon.decide(Verdict.ACCEPTED), button="Accept"),
        Action("reject", "Reject the pair", "N", lambda w: w.lexicon.decide(Verdict.REJECTED), button="Reject"),
        Action("variant", "Keep the pair as a variant: a mishearing or a slip", "V",
               lambda w: w.lexicon.decide(Verdict.VARIANT), button="Variant"),
        Action("skip", "Skip the pair, or reopen a decided one", "H", lambda w: w.lexicon.skip(), button="Skip"),
        Action("take_back", "Take back the last decision", "Shift+Y; Shift+N", lambda w: w.lexicon.take_back()),
    ], [
        Action("next_pair", "Next pair", "J", lambda w: w.lexicon.list.step(1), repeats=True),
        Action("previous_pair", "Previous pair", "K", lambda w: w.lexicon.list.step(-1), repeats=True),
        Action("next_list", "Next list of pairs", "L", lambda w: w.panels.show(w.lexicon).next_list()),
        Action("example", "Go to the pair's next example", "G", lambda w: w.lexicon.visit_example()),
    ], [
        Action("edit_pair", "Edit the pair…", "Shift+G", lambda w: w.lexicon.edit()),
        Action("make_pair", "Make a pair from this row…", "Shift+P", lambda w: w.lexicon.make()),
        Action("import_glossary", "Import a glossary…", "", lambda w: w.file_commands.import_glossary(), PROJECT),
        Action("export_glossary", "Export the glossary…", "", lambda w: w.file_commands.export_glossary(), PROJECT),
    ], [
        Action("extract", "Find pairs again", "", lambda w: w.lexicon.extraction.start(), PROJECT),
        Action("method", "Next method of finding pairs", "", lambda w: w.lexicon.extraction.next_method(), PROJECT),
        Action("add_text", "Add monolingual text…", "", lambda w: w.file_commands.add_texts(), PROJECT),
        Action("remove_text", "Remove monolingual text…", "", lambda w: w.file_commands.remove_text(), PROJECT),
    ], [
        Action("dictionary", "Get the Japanese–English dictionary…", "",
               lambda w: w.dictionary_commands.add(), NOTHING),
    ]],
    tr_noop("&Team"): [[
        Action("status", "Set this talk's status…", "", lambda w: w.team_commands.set_status()),
        Action("assign", "Assign this talk…", "", lambda w: w.team_commands.assign()),
        Action("interpreter", "Name this talk's interpreter…", "", lambda w: w.team_commands.name_interpreter()),
    ], [
        Action("hand_out", "Hand out talks…", "", lambda w: w.team_commands.hand_out()),
        Action("merge", "Merge projects…", "", lambda w: w.team_commands.merge(), PROJECT),
        Action("conflicts", "Settle conflicts…", "", lambda w: w.team_commands.settle_conflicts(), PROJECT),
    ], [
        Action("next_version", "Compare with the next version", "", lambda w: w.panels.show(w.versions).next_other()),
        Action("difference", "Next difference", "]", lambda w: w.panels.show(w.versions).step(1), button="Next"),
        Action("difference_back", "Previous difference", "[", lambda w: w.panels.show(w.versions).step(-1)),
        Action("keep_ours", "Settle the difference: keep these rows", "9",
               lambda w: w.versions.settle(False), button="Keep these"),
        Action("take_theirs", "Settle the difference: take the other's rows", "0",
               lambda w: w.versions.settle(True), button="Take the other's"),
    ]],
    tr_noop("&View"): [[
        Action("show_talks", "Talks", "Ctrl+1", lambda w: w.panels.toggle(w.talk_list), PROJECT),
        Action("show_interpreters", "Other interpreters", "Ctrl+2", lambda w: w.panels.toggle(w.interpreters), PROJECT),
        Action("show_lexicon", "Word pairs", "Ctrl+3", lambda w: w.panels.toggle(w.lexicon), PROJECT),
        Action("show_alternatives", "Alternatives", "Ctrl+4", lambda w: w.panels.toggle(w.alternatives), PROJECT),
        Action("show_timeline", "Timeline", "Ctrl+5", lambda w: w.panels.toggle(w.timeline), PROJECT),
        Action("show_find", "Find", "Ctrl+6", lambda w: w.panels.toggle(w.find_panel), PROJECT),
        Action("show_versions", "Versions", "Ctrl+7", lambda w: w.panels.toggle(w.versions), PROJECT),
        Action("layout", "Reset the layout", "", lambda w: w.panels.reset(), PROJECT),
    ], [
        Action("zoom_in", "Zoom the timeline in", "+; =", lambda w: w.timeline.zoom(1.5), repeats=True),
        Action("zoom_out", "Zoom the timeline out", "-", lambda w: w.timeline.zoom(1 / 1.5), repeats=True),
        Action("larger", "Larger text", "Ctrl++; Ctrl+=", lambda w: w.appearance.enlarge(1), NOTHING),
        Action("smaller", "Smaller text", "Ctrl+-", lambda w: w.appearance.enlarge(-1), NOTHING),
    ], [
        Action("system", "Colours of the system", "", lambda w: w.appearance.set_colours(SCHEME.Unknown), NOTHING),
        Action("light", "Light colours", "", lambda w: w.appearance.set_colours(SCHEME.Light), NOTHING),
        Action("dark", "Dark colours", "", lambda w: w.appearance.set_colours(SCHEME.Dark), NOTHING),
    ], [
        Action("english", "In English", "", lambda w: w.appearance.set_language("en"), NOTHING),
        Action("japanese", "日本語で表示", "", lambda w: w.appearance.set_language("ja"), NOTHING),
    ]],
    tr_noop("&Help"): [[
        Action("commands", "Search the commands…", "Ctrl+K",
               lambda w: w.command_list_requested.emit(), NOTHING, "Commands"),
        Action("keys", "Keys…", "F1", lambda w: w.key_sheet_requested.emit(), NOTHING),
        Action("about", "About hubalign", "", prompts.about, NOTHING),
    ]],
}
# fmt: on
ACTIONS = {action.name: action for groups in MENUS.values() for group in groups for action in group}
TOOLBAR = "undo | add_above add_below move_up move_down | merge_below split | confirm doubtful | play | commands"
