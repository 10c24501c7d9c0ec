"""Spans stay on their words through edits, cuts and joins."""

from hypothesis import given
from hypothesis import strategies as st

from hubalign.formats.alignments import bitext_json
from hubalign.model import Sentence, Span, SpanKind
from hubalign.model.edits import sentence_edits

WORDS = "the queen lays two thousand eggs on a warm day in May".split()  # noqa: SIM905


def marked(text, words, kind=SpanKind.LABEL, value="error"):
    start = text.index(words)
    return Sentence(text, spans=(Span(start, start + len(words), kind, value),), id="a")


def under(*sentences):
    return [sentence.text[span.start : span.stop] for sentence in sentences for span in sentence.spans]


@given(st.integers(0, len(WORDS) - 1), st.integers(0, len(WORDS)), st.sampled_from(["bees", "er, well,", "蜂"]))
def test_words_typed_elsewhere_leave_a_span_on_its_word(at, where, typed):
    start = len(" ".join([*WORDS[:at], ""]))
    sentence = Sentence(" ".join(WORDS), spans=(Span(start, start + len(WORDS[at]), SpanKind.LABEL, "error"),))
    assert under(sentence.with_text(" ".join([*WORDS[:where], typed, *WORDS[where:]]))) == [WORDS[at]]


def test_a_span_takes_in_the_new_wording_of_its_words_and_goes_when_they_go():
    sentence = marked("女王は二千個の卵を産みます", "二千個")
    assert under(sentence.with_text("女王蜂は三千個の卵を産みます")) == ["三千個"]
    assert under(sentence.with_text("女王は卵を産みます")) == []


def test_a_note_outlives_its_words_and_a_whole_label_stays_whole():
    sentence = marked("It lays many eggs.", "many", SpanKind.NOTE, "unclear").with_labels(["summary"])
    edited = sentence.with_text("Well, it lays eggs. Yes.")
    assert (edited.note, edited.is_wholly("summary")) == ("unclear", True)


@given(st.integers(1, len(WORDS) - 1))
def test_a_label_that_is_cut_stays_one_annotation_and_is_whole_again_when_joined(at):
    whole = marked(" ".join(WORDS), "two thousand eggs")
    parts = sentence_edits.halves((), whole, len(" ".join(WORDS[:at])))
    assert " ".join(under(*parts)) == "two thousand eggs"
    assert len({span.group for part in parts for span in part.spans}) == 1
    assert under(sentence_edits.joined(parts, " ")) == ["two thousand eggs"]
    assert parts[0].id == "a" != parts[1].id


def test_joining_does_not_spread_a_label_over_the_other_sentence():
    joined = sentence_edits.joined([Sentence("Rendered."), Sentence("Left out.").with_labels(["omitted"])], " ")
    assert under(joined) == ["Left out."] and joined.labels == ("omitted",) and not joined.is_wholly("omitted")


def test_spans_survive_json_and_labels_changed_there_by_hand_hold():
    sentence = marked("It lays many eggs.", "many").with_note("check")._replace(start=1.0, start_estimated=True)
    written = bitext_json.sentence_object(sentence)
    assert bitext_json.sentence(written) == sentence
    changed = bitext_json.sentence(written | {"labels": ["summary"]})
    assert (changed.labels, changed.note) == (("summary",), "check")
