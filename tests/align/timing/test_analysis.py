"""Faults in the times, as they show in an alignment and its warnings."""

from dataclasses import replace
from random import Random

import pytest

from hubalign import effort
from hubalign.align import align
from hubalign.align.timing.messages import MISMATCHED, NO_TIMES, SWAPPED
from hubalign.model import Sentence, Side, chain
from training.aligner import augmentation, retiming
from training.aligner.augmentation import with_sentences

ROLES = {Side.SOURCE: "speaker", Side.TARGET: "interpreter"}


def moves(found, talk):
    return effort.score(found.links, talk.links).minimum


def changed(talk, side, index, **times):
    sentences = list(talk.on(side).sentences)
    sentences[index] = sentences[index]._replace(**times)
    return with_sentences(talk, side, sentences)


def untimed(talk, side):
    return with_sentences(talk, side, [Sentence(sentence.text) for sentence in talk.on(side).sentences])


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize("edge", ["start", "end"])
@pytest.mark.parametrize(("index", "factor"), [(0, 1000), (40, 1000), (-1, 1000), (40, 10), (40, 0.1), (-1, 0.1)])
def test_a_mistyped_time_is_named_and_counts_as_missing(talk, side, edge, index, factor):
    slip = round(factor * (getattr(talk.on(side).sentences[index], edge) + 0.1), 3)
    found = align(changed(talk, side, index, **{edge: slip}))
    number = index % len(talk.on(side).sentences) + 1
    assert len(found.warnings) == 1
    assert f"the time {slip:.12g} s at the {edge} of the {ROLES[side]}'s sentence {number} " in found.warning
    assert found.links == align(changed(talk, side, index, **{edge: None})).links


def test_times_that_were_interpolated_from_a_mistyped_one_go_with_it(talk):
    spread = changed(talk, Side.TARGET, 30, end=50_000)
    spread = changed(spread, Side.TARGET, 31, start=50_000, end=100_000)
    found = align(changed(spread, Side.TARGET, 32, start=100_000, end=157_382))
    assert len(found.warnings) == 1 and "157382 s at the end of the interpreter's sentence 33" in found.warning
    assert moves(found, talk) <= moves(align(talk), talk) + 1


def test_many_mistyped_times_are_counted_and_the_first_few_named(talk):
    for index in range(5, 70, 10):
        talk = changed(talk, Side.SOURCE, index, start=1000 * talk.source.sentences[index].start)
    assert align(talk).warning.endswith(", and 4 more")


def test_a_sentence_that_runs_on_over_the_next_is_no_slip(talk):
    assert not align(changed(talk, Side.SOURCE, 20, end=talk.source.sentences[21].start + 15)).warnings


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize("first", [10, 35, 62])
@pytest.mark.parametrize("seconds", [40, -40, 3600, None], ids=["break", "set back", "long break", "restart"])
def test_times_are_used_on_both_sides_of_a_jump(talk, side, first, seconds):
    found = align(retiming.shifted(talk, side, first, seconds or -talk.on(side).sentences[first].start))
    assert found.method == "timed" and len(found.warnings) == 1
    assert f"near the {ROLES[side]}'s sentence {first + 1} " in found.warning and "piece by piece" in found.warning
    assert moves(found, talk) <= moves(align(talk), talk) + 1


@pytest.mark.parametrize("seed", range(4))
def test_times_are_used_around_speech_that_a_paused_recorder_missed(talk, seed):
    paused = retiming.paused_in_speech(talk, Random(seed))
    found = align(paused)
    assert found.method == "timed" and "piece by piece" in found.warning
    assert moves(found, paused) <= moves(align(talk), talk) + 4


def test_both_clocks_may_restart_again_and_again(talk):
    taped = talk
    for side in Side:
        sentences = talk.on(side).sentences
        tapes = [each.with_times(each.start % 100, each.start % 100 + each.end - each.start) for each in sentences]
        taped = with_sentences(taped, side, tapes)
    found = align(taped)
    assert found.method == "timed" and moves(found, talk) <= moves(align(talk), talk) + 1


@pytest.mark.parametrize(
    "augment",
    [
        retiming.clocks_apart,
        retiming.clocks_drift,
        retiming.some_times,
        retiming.subtitled,
        retiming.consecutive,
        augmentation.late_start,
        augmentation.drop_out,
    ],
)
def test_hard_but_sound_times_are_used_without_a_warning(talk, augment):
    hard = augment(talk, Random(1))
    found = align(hard)
    assert (found.method, found.warnings) == ("timed", ())
    assert moves(found, hard) <= moves(align(talk, "lexical"), talk) + 2


@pytest.mark.parametrize("method", [None, "timed"])
def test_times_that_do_not_follow_the_words_are_passed_over_and_that_is_said(talk, method):
    found = align(retiming.other_cut(talk, Random(1)), method)
    assert found == replace(align(talk, "lexical"), warnings=(MISMATCHED,))


@pytest.mark.parametrize("side", Side)
def test_the_default_method_says_when_only_one_side_has_times(talk, side):
    found = align(untimed(talk, side))
    assert (found.method, found.warning) == (
        "lexical",
        f"the times were not used, because the {ROLES[side]}'s side has none",
    )


def test_a_talk_without_times_is_remarked_on_only_if_they_were_asked_for(talk):
    bare = untimed(untimed(talk, Side.SOURCE), Side.TARGET)
    assert [align(bare, method).warning for method in (None, "lexical", "timed")] == ["", "", NO_TIMES]


def test_methods_that_read_no_times_say_nothing_of_them(talk):
    faulty = changed(augmentation.swapped(talk, None), Side.SOURCE, 9, end=157382)
    assert [align(faulty, method).warning for method in ("naive", "length", "lexical")] == ["", "", ""]


def test_swapped_sides_are_noticed(talk):
    for right in (talk, retiming.consecutive(talk, Random(1))):
        assert not align(right).warnings
        assert SWAPPED in align(augmentation.swapped(right, None)).warnings


def test_a_known_offset_settles_whether_the_sides_are_swapped(talk):
    behind = retiming.shifted(talk, Side.SOURCE, 0, 7)
    assert not align(replace(behind, offset=-7)).warnings
    ahead = retiming.shifted(augmentation.swapped(talk, None), Side.TARGET, 0, 100)
    assert not align(ahead).warnings and align(replace(ahead, offset=100)).warnings == (SWAPPED,)


def test_a_clock_that_is_far_behind_is_not_taken_for_swapped_sides(talk):
    assert not align(retiming.shifted(talk, Side.SOURCE, 0, 120)).warnings


def test_subtitles_that_run_a_little_early_are_not_taken_for_swapped_sides(talk):
    rows = [link for link in talk.links if link.shape == (1, 1)]
    source = [talk.source.sentences[link.source.start] for link in rows]
    target = [
        talk.target.sentences[link.target.start].with_times(said.start - 3, said.end - 3)
        for link, said in zip(rows, source, strict=True)
    ]
    subtitles = with_sentences(with_sentences(talk, Side.SOURCE, source), Side.TARGET, target)
    found = align(subtitles.with_links(chain([(1, 1)] * len(rows))))
    assert (found.method, found.warnings) == ("timed", ())


def test_a_clock_that_drifts_gives_the_same_rows_with_the_same_confidence(talk):
    steady, drifting = align(talk), align(retiming.retimed(talk, Side.TARGET, lambda time: 1.05 * time))
    assert [link.sides for link in drifting.links] == [link.sides for link in steady.links]
    expected = [link.confidence for link in steady.links]
    assert [link.confidence for link in drifting.links] == pytest.approx(expected, abs=0.02)


def test_in_consecutive_interpreting_a_row_ends_with_the_turn_whatever_the_words_suggest(talk):
    """The speaker's second sentence of a 2:1 row is moved into the next turn."""
    shapes = [link.shape for link in talk.links]
    row = shapes.index((2, 1), 10)
    shapes[row : row + 1] = [(1, 1), (1, 0)]
    sides, now = ([], []), 0
    for link in chain(shapes):
        for side in Side:
            for sentence in talk.sentences(link, side):
                sides[side].append(sentence.with_times(now, now + 3))
                now += 4
    in_turns = with_sentences(with_sentences(talk, Side.SOURCE, sides[0]), Side.TARGET, sides[1])
    cut = chain(shapes)[row].below
    assert cut not in {link.below for link in align(in_turns, "lexical").links}
    assert cut in {link.below for link in align(in_turns).links}
