"""The features by which the method `best` judges a pair of terms.

The networks read features by name. A feature that is added, renamed or changed needs `python -m training.lexicon`.
"""
