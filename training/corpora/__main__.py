"""Write a data set into the folder that HUBALIGN_TALKS names, from a clone of the repository that holds its text."""

import lzma
from argparse import ArgumentParser
from pathlib import Path

from hubalign.formats import write_bitext
from training import datasets
from training.corpora import interpreted, written
from training.corpora.snapshot import Snapshot

_COMMITS = {
    "ciair": "34827fd878cbae613940b5b93dba92ba28329fa8",
    "naist": "99b21a074e418f12ff11732fda5be6da76d80b91",
    "eptic": "c04491a285cf9bfcfc69510fd93ed4a1f0fbfee5",
    "textberg": "f37262758955133d0c9ef1fdff45eba25842a62c",
    "parice": "b86f165c0957dcbd2833cdabe10803dad1253931",
    "kyoto": "e5fcb65f2101efa7ab05ade551d97f6c5af6db7b",
}
_READERS = {
    "ciair": interpreted.ciair,
    "naist": interpreted.naist,
    "eptic": interpreted.eptic,
    "textberg": written.textberg,
    "parice": written.parice,
}


def main() -> None:
    """Run the command."""
    parser = ArgumentParser(prog="python -m training.corpora", description=__doc__)
    parser.add_argument("corpus", choices=_COMMITS)
    parser.add_argument("clone", type=Path, help="training/README.md names each corpus's repository")
    options = parser.parse_args()
    snapshot, folder = Snapshot(options.clone, _COMMITS[options.corpus]), datasets.root() / options.corpus
    if options.corpus == "kyoto":
        articles = [
            "".join(f"{english}\t{japanese}\n" for english, japanese in each) for each in written.kyoto(snapshot)
        ]
        folder.mkdir(parents=True, exist_ok=True)
        (folder / datasets.KYOTO_FILE).write_bytes(lzma.compress("\n".join(articles).encode()))
    else:
        talks = _READERS[options.corpus](snapshot)
        folder.mkdir(parents=True, exist_ok=True)
        for name, talk in talks.items():
            write_bitext(talk, folder / f"{name}.json")
    print(f"Wrote {folder}")


if __name__ == "__main__":
    main()
