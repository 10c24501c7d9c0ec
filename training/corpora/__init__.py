"""Making the data sets from clones of the public repositories that hold their text."""
