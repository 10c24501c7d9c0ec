"""Finding the best rows: the lattice, and the two passes over it."""
