"""Working out what an edit changes. Each function gives a `Change` for its caller to store and apply."""
