"""Rebuild resources/weights.npz: python -m training.aligner. It needs the embedding extra."""

from concurrent.futures import ThreadPoolExecutor
from itertools import chain

from hubalign.align import weights
from training.aligner import fitting, training_set


def main() -> None:
    """Run the command."""
    fitted: weights.Weights = {}
    for encoder in (None, training_set.labse()):
        talks = [*chain.from_iterable(training_set.spoken(encoder).values()), *training_set.written(encoder)]
        if encoder is None:
            talks += training_set.lengths_only(talks)
        with ThreadPoolExecutor() as executor:
            fitted |= fitting.train(talks, executor)
    weights.BUILTIN.write_bytes(weights.to_bytes(fitted))
    print(f"Wrote {', '.join(fitted)} to {weights.BUILTIN}")


if __name__ == "__main__":
    main()
