"""Model-labelled suggestions. They are kept by digest, since their words belong to the corpora.

A pair is right if each side is a whole term and translates the other. A misheard name counts, as a variant would.
"""

import hashlib
from functools import cache
from pathlib import Path


def label_of(first: str, second: str) -> bool | None:
    """Whether a pair is right, or None if it has no label. The terms are in a `WordPair`'s order."""
    digest = hashlib.sha256(f"{first}\t{second.lower()}".encode()).hexdigest()[:10]
    return _labels().get(digest)


@cache
def _labels() -> dict[str, bool]:
    lines = Path(__file__).with_name("labels.tsv").read_text("utf-8").splitlines()
    fields = (line.split("\t") for line in lines if not line.startswith("#"))
    return {digest: right == "1" for digest, right in fields}
