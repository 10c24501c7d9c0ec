"""Text as the lexicon reads it: numbered terms, where they occur, what stands around them, and which rows hold them."""
