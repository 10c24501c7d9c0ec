"""Stable ids for sentences.

An id is made from the wording with which the sentence first stood. So the renditions of a speech agree on their ids,
even when they were imported apart, and a correction finds its sentence in each of them.
"""

import hashlib
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import replace

from hubalign.model.origins import without_spaces
from hubalign.model.transcript import Transcript


def new_id(seed: str, taken: Container[str] = ()) -> str:
    """An id that depends only on the seed, unless that one is taken."""
    found = hashlib.blake2b(seed.encode(), digest_size=6).hexdigest()
    return new_id(found, taken) if found in taken else found


def first_ids(texts: Sequence[str]) -> list[str]:
    """An id for each sentence of a side. A repeated sentence is told by which of how many it is."""
    wordings = [without_spaces(text) for text in texts]
    totals, seen, ids = Counter(wordings), Counter[str](), []
    for wording in wordings:
        seen[wording] += 1
        ids.append(new_id(f"{seen[wording]}/{totals[wording]} {wording}"))
    return ids


def with_ids(side: Transcript) -> Transcript:
    """The transcript with an id on every sentence. Ids that it came with are kept, if they tell all apart."""
    if len({sentence.id for sentence in side.sentences} - {""}) == len(side.sentences):
        return side
    ids = first_ids([sentence.text for sentence in side.sentences])
    return replace(side, sentences=[each._replace(id=id_) for each, id_ in zip(side.sentences, ids, strict=True)])
