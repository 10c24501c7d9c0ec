"""Rebuild resources/weights.npz. It needs the embedding extra."""

from concurrent.futures import ThreadPoolExecutor

from benchmarks import lessons
from hubalign.align import training, weights


def main() -> None:
    fitted: weights.Weights = {}
    for encoder in (None, lessons.labse()):
        every = [lesson for each in lessons.spoken(encoder).values() for lesson in each] + lessons.written(encoder)
        with ThreadPoolExecutor() as executor:
            fitted |= training.train(every if encoder else every + lessons.lengths_only(every), executor=executor)
    weights.BUILTIN.write_bytes(weights.to_bytes(fitted))
    print(f"Wrote {', '.join(fitted)} to {weights.BUILTIN}")


if __name__ == "__main__":
    main()
