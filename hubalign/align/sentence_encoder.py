"""Loading a sentence encoder. The model is downloaded once and runs here, so no text leaves the machine."""

from functools import cache, partial
from typing import cast

from hubalign.align.features.similarity import Encoder
from hubalign.model import HubalignError

LABSE = "sentence-transformers/LaBSE"


@cache
def load(model: str = LABSE) -> Encoder:
    """The encoder of a sentence-transformers model, given by its name or its folder."""
    try:
        from sentence_transformers import SentenceTransformer
    except ImportError as error:
        raise HubalignError(
            'The embedding method needs its extra. In hubalign\'s folder: pip install ".[embedding]"'
        ) from error
    try:
        return cast(Encoder, partial(SentenceTransformer(model).encode, batch_size=16, show_progress_bar=False))
    except (OSError, ValueError) as error:
        raise HubalignError(f"{model}: this model cannot be loaded ({str(error).splitlines()[0]})") from error
