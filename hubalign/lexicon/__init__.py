"""Finding word pairs in comparable and in aligned text. docs/lexicon.md describes the methods.

There are three ways in: `lookup` ranks translations for given words, `queue` keeps a project's suggestions, and
`evaluation` runs the hub paper's experiment. They read text as `corpus` numbers it, start from `seeds`, and rank with
one of the `baselines` or with the `extractor`, whose `networks` weigh the `evidence`.

A term is a word or a short noun phrase, and is passed about as its number in its corpus. An array of pairs has a row
for each pair: the source term, then the target term. A `side` is 0 for the source and 1 for the target.
"""
