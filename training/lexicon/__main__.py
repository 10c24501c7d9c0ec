"""Fit the networks of the method `best`: python -m training.lexicon [contexts] [rows] [queue]

Each is written to resources/lexicon.npz as soon as it is fitted. `queue` reads what `rows` gives, so it comes last.
"""

import sys
from collections.abc import Callable

from hubalign.lexicon.networks import WEIGHTS, builtin_networks
from hubalign.network import Network, to_bytes
from training.lexicon.examples import context_examples, queue_examples, row_examples
from training.lexicon.fitting import fit_logistic, fit_network

_FITTERS: dict[str, Callable[[], Network]] = {
    "contexts": lambda: fit_network(list(context_examples()), units=48, epochs=12),
    "rows": lambda: fit_network(list(row_examples()), units=32, epochs=15),
    "queue": lambda: fit_logistic(list(queue_examples())),
}

if __name__ == "__main__":
    chosen = set(sys.argv[1:] or _FITTERS)
    if not chosen <= _FITTERS.keys():
        raise SystemExit(__doc__)
    for name, fit in _FITTERS.items():
        if name in chosen:
            WEIGHTS.write_bytes(to_bytes(builtin_networks() | {name: fit()}))
            builtin_networks.cache_clear()
