from dataclasses import replace

import pandas as pd
import pytest

from hubalign.model import Metadata, RowState, Sentence, Side, chain
from hubalign.report import read_tables
from tests.builders import bitext, opened, project_with
from tests.report.tables import finish, lines


def confirmed(shapes):
    return [link._replace(state=RowState.CONFIRMED) for link in chain(shapes)]


def rendition(interpreter, lag, speech="bees", source_start=0):
    """Three rows, whose lags are `lag` and a second more and less."""
    starts = [source_start + 30 * row for row in range(3)]
    source = [Sentence(f"{speech} {speech} {row}.", start, start + 5) for row, start in enumerate(starts)]
    target = [
        Sentence(f"{interpreter} {lag} {row}.", start + lag + row - 1, start + lag + 5, interpreter)
        for row, start in enumerate(starts)
    ]
    return bitext(source, target, confirmed([(1, 1)] * 3))


def medians(tmp_path, *talks, scope="interpreter"):
    path = project_with(tmp_path / "p.hubalign", **{f"talk {number}": talk for number, talk in enumerate(talks)})
    found = lines(path, scope, "interpreting")
    return [(line.centred_on, None if pd.isna(line.start_median) else line.start_median) for line in found]


def test_a_talk_that_is_centred_on_itself_shows_no_median(tmp_path):
    path = project_with(tmp_path / "p.hubalign", talk=rendition("Aiko", 3))
    for line in read_tables(path)["interpreting"].itertuples():
        assert (line.clock, line.centred_on, line.start_p90, line.start_sd) == ("relative", "talk", 0.8, 1)
        assert pd.isna(line.start_median)


def test_a_single_lag_is_not_measured_from_itself(tmp_path):
    with opened(path := project_with(tmp_path / "p.hubalign", talk=rendition("Aiko", 3)), "talk") as editor:
        editor.confirm(range(2), False)
    assert read_tables(path)["interpreting"].filter(regex="^start_").isna().all(axis=None)


def test_a_lag_is_absolute_once_the_offset_is_known(tmp_path):
    with opened(path := project_with(tmp_path / "p.hubalign", talk=rendition("Aiko", 3)), "talk") as editor:
        editor.set_offset(1)
    (line,) = lines(path, "interpreter", "interpreting")
    assert (line.clock, line.start_median, line.start_q1, line.end_mean) == ("absolute", 2, 1.5, 2)
    assert read_tables(path)["lag"][["from_share", "start_median"]].to_numpy().tolist() == [[0, 1], [0.3, 2], [0.6, 3]]


@pytest.mark.parametrize("offset", [0, 15])
def test_renditions_on_one_clock_are_centred_together(tmp_path, offset):
    talks = rendition("Aiko", offset + 2), rendition("Ben", offset + 5)
    assert medians(tmp_path, *talks) == [("speech", -1.5), ("speech", 1.5)]


def test_a_rendition_on_another_clock_is_not(tmp_path):
    talks = rendition("Aiko", 2), rendition("Ben", 5), rendition("Chika", 17)
    assert medians(tmp_path, *talks) == [("speech", -1.5), ("speech", 1.5), ("talk", None)]


@pytest.mark.parametrize(
    "other", [rendition("Ben", 5, source_start=40), rendition("Ben", 5, "wasps")], ids=["other times", "other speech"]
)
def test_talks_with_other_source_times_or_of_other_speeches_are_centred_apart(tmp_path, other):
    assert medians(tmp_path, rendition("Aiko", 2), other) == [("talk", None)] * 2


def test_a_known_offset_is_never_mixed_with_a_median(tmp_path):
    found = medians(tmp_path, rendition("Aiko", 2), replace(rendition("Ben", 5), offset=0))
    assert found[0] == ("talk", None) and found[1][1] == 5


def test_talks_that_are_centred_on_themselves_do_not_pull_an_interpreter_to_zero(tmp_path):
    alone = rendition("Aiko", 2, "wasps"), rendition("Aiko", 2, "hornets")
    assert medians(tmp_path, rendition("Aiko", 2), rendition("Ben", 5), *alone) == [("speech", -1.5), ("speech", 1.5)]
    aiko, _ = lines(tmp_path / "p.hubalign", "interpreter", "interpreting")
    assert (aiko.talks, aiko.lag_talks, aiko.lags) == (3, 1, 3)


@pytest.mark.parametrize(
    ("scope", "wanted"), [("talk", [("speech", -1.5), ("speech", 1.5)]), ("interpreter", [("talk", None)])]
)
def test_an_interpreter_who_is_centred_only_on_their_own_renditions_shows_no_median(tmp_path, scope, wanted):
    assert medians(tmp_path, rendition("Aiko", 2), rendition("Aiko", 5), scope=scope) == wanted


def test_lags_that_rest_on_estimated_times_are_counted_and_left_out(tmp_path):
    talk = bitext(
        [Sentence("一つです。二つです。", 0, 10)], [Sentence("One.", 2, 4), Sentence("Two.", 14, 16)], chain([(1, 2)])
    )
    with opened(path := project_with(tmp_path / "p.hubalign", talk=replace(talk, offset=0)), "talk") as editor:
        editor.cut(Side.SOURCE, 0, 5)
        editor.split(0, 1, 1)
        finish(editor)
    for line in read_tables(path)["interpreting"].itertuples():
        assert (line.lags, line.estimated_lags, line.start_mean) == (1, 1, 2)
        assert (line.end_lags, line.estimated_end_lags, line.end_mean) == (1, 1, 6)


def test_applause_and_omissions_at_a_rows_edges_are_no_part_of_its_lags(tmp_path):
    source = [
        Sentence("(Applause)", 0, 9),
        Sentence("Bees.", 10, 12),
        Sentence("Well.", 13, 20).with_labels(["omitted"]),
    ]
    talk = bitext(source, [Sentence("蜂です。", 12, 15)], confirmed([(3, 1)]), ("en", "ja"))
    (line,) = lines(project_with(tmp_path / "p.hubalign", talk=replace(talk, offset=0)), "talk", "interpreting")
    assert (line.start_mean, line.end_mean) == (2, 3)


def test_a_written_translation_has_no_lag_and_does_not_move_the_interpreters(tmp_path):
    subtitles = replace(rendition("TED", 1), metadata=Metadata({"mode": "translated"}))
    found = medians(tmp_path, rendition("IA01", 3), rendition("IA02", 5), subtitles, scope="talk")
    assert [median for _, median in found] == [-1, 1, None]
