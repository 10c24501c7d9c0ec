"""One side's content words as arrays: where each stands, and what is known of it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from hubalign.languages import Language
from hubalign.languages.word import PartOfSpeech
from hubalign.languages.words import TokenizedText, tokenize
from hubalign.model import Sentence
from hubalign.model.labels import NOT_SPEECH
from hubalign.network import Floats
from hubalign.text import tags
from hubalign.words.arrays import Ints, keys_of, starts_of
from hubalign.words.links import TextSpan

_CLAUSE_ENDS = frozenset(",.;:!?()、。，．；：！？（）—")


class ContentWords:
    """The content words of some sentences, in order. Unless it says otherwise, an array has a value for each."""

    def __init__(self, sentences: Sequence[Sentence], language: Language) -> None:
        self.sentences, self.language = sentences, language
        self.text, starts, stops = tokenized(sentences, language)
        """All tokens, content words or not."""
        is_content = np.array([language.is_content(word) for word in self.text.words], dtype=bool)
        self.forms = [word for word, kept in zip(self.text.words, is_content, strict=True) if kept]
        """The distinct content words."""
        self.token = np.flatnonzero(is_content[self.text.tokens])
        self.form: Ints = (np.cumsum(is_content) - 1)[self.text.tokens[self.token]]
        self.sentence: Ints = self.text.sentence[self.token].astype(np.intp)
        self.start, self.stop = starts[self.token], stops[self.token]
        self.first: Ints = np.searchsorted(self.token, self.text.first)
        """Where each sentence's words start, and where the last one's stop."""
        self.form_keys = keys_of(map(language.stem, self.forms))
        self.key = self.form_keys[self.form]
        self.kind = self.text.kinds[self.text.tokens[self.token]]

    def __len__(self) -> int:
        return len(self.token)

    @cached_property
    def gap(self) -> Ints:
        """The number of tokens before each word since the last one, and after the last. A sentence's edge is many."""
        within = np.diff(self.token) - 1 + 9 * np.diff(self.sentence)
        return np.concatenate(([9], within, [9]))

    @cached_property
    def clause(self) -> Ints:
        """A number that grows at each sentence's end and at each comma or like mark."""
        is_end = np.array([word.text in _CLAUSE_ENDS for word in self.text.words], dtype=bool)
        marks: Ints = np.cumsum(is_end[self.text.tokens])[self.token]
        return marks + self.sentence

    @cached_property
    def time(self) -> Floats:
        """When each word was said, at an even pace through its sentence, or NaN."""
        times = np.array([(s.start, s.end, len(s.text)) for s in self.sentences], dtype=float).reshape(-1, 3)
        start, end, length = times[self.sentence].T
        said: Floats = start + (end - start) * (self.start + self.stop) / (2 * length)
        return said

    def kind_beside(self, words: Ints, step: int) -> Ints:
        """The part of speech of the token before (-1) or after (1) each of some words."""
        beside, sentence = self.token[words] + step, self.sentence[words]
        inside = (self.text.first[sentence] <= beside) & (beside < self.text.first[sentence + 1])
        return np.where(inside, self.text.kinds[self.text.tokens.take(beside, mode="clip")], PartOfSpeech.PUNCTUATION)

    def touching(self, span: TextSpan) -> range:
        """The words that have any of these characters."""
        return touching(self.start, self.stop, self.first, span)


def touching(starts: Ints, stops: Ints, first: Ints, span: TextSpan) -> range:
    """The tokens that have any of a span's characters, given their offsets and each sentence's first token."""
    low, high = first[span.sentence : span.sentence + 2].tolist()
    return range(
        low + int(np.searchsorted(stops[low:high], span.start, "right")),
        low + int(np.searchsorted(starts[low:high], span.stop)),
    )


def tokenized(sentences: Sequence[Sentence], language: Language) -> tuple[TokenizedText, Ints, Ints]:
    """The tokens of the sentences' wording, and where each starts and stops in its sentence's tagged text."""
    texts = ["" if sentence.spans and sentence.is_wholly(NOT_SPEECH) else sentence.text for sentence in sentences]
    wordings, markup_at, markup_sizes, length = [], [], [], 0
    for text in texts:
        wording, position = "", 0
        for start, stop in tags.tag_spans(text):
            wording += text[position:start]
            markup_at.append(length + len(wording))
            markup_sizes.append(stop - start)
            position = stop
        wordings.append(wording + text[position:])
        length += len(wordings[-1])
    tokens = tokenize(wordings, language.code)
    sizes = np.array([len(word.text) for word in tokens.words], dtype=np.intp)[tokens.tokens]
    starts = _token_starts(tokens, wordings)
    removed = starts_of(np.array(markup_sizes))
    sentence_start = starts_of(np.array(list(map(len, texts))))[tokens.sentence]
    first, last = (at + removed[np.searchsorted(markup_at, at, "right")] for at in (starts, starts + sizes - 1))
    return tokens, first - sentence_start, last + 1 - sentence_start


def _token_starts(tokens: TokenizedText, wordings: Sequence[str]) -> Ints:
    """Where each token starts in the wordings, end to end. Together, a sentence's tokens hold all but its spaces."""
    letters = np.frombuffer("".join(wordings).encode("utf-32-le", "surrogatepass"), np.uint32)
    covered = {ord(letter) for word in tokens.words for letter in word.text if not letter.isspace()}
    printed = np.append(np.flatnonzero(np.isin(letters, list(covered))), len(letters))
    sizes = np.array([len("".join(word.text.split())) for word in tokens.words], dtype=np.intp)
    before = starts_of(sizes[tokens.tokens])
    first_letter = np.searchsorted(printed, starts_of(np.array(list(map(len, wordings)))))
    return printed.take(before[:-1] + (first_letter - before[tokens.first])[tokens.sentence], mode="clip")
