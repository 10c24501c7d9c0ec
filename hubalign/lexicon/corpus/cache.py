"""A corpus of texts that come and go, in which no text is tokenised twice."""

from collections.abc import Sequence
from concurrent.futures import Executor
from itertools import chain

from hubalign.lexicon.arrays import IN_PROCESS
from hubalign.lexicon.corpus.monolingual import Corpus, read_chunks
from hubalign.lexicon.corpus.occurrences import CorpusChunk

PlainText = tuple[str, ...]
"""Sentences without tags."""


class CorpusCache:
    """One language's texts as a corpus. Equal texts count once, as does a speech that many interpreters rendered."""

    def __init__(self, language: str) -> None:
        self.corpus = Corpus(language, [])
        self.sentences: list[str] = []
        self.first_sentence: dict[PlainText, int] = {}
        """Where each text starts among the sentences."""
        self._chunks: dict[PlainText, list[CorpusChunk]] = {}

    def update(self, texts: Sequence[PlainText], executor: Executor = IN_PROCESS) -> bool:
        """Make the corpus hold just these texts. Gives whether anything changed."""
        texts, language = list(dict.fromkeys(texts)), self.corpus.language
        if texts == list(self._chunks):
            return False
        self._chunks = {text: self._chunks.get(text) or list(read_chunks(language, text, executor)) for text in texts}
        self.corpus = Corpus(language, chain.from_iterable(self._chunks.values()))
        self.sentences, self.first_sentence = [], {}
        for text in texts:
            self.first_sentence[text] = len(self.sentences)
            self.sentences += text
        return True
