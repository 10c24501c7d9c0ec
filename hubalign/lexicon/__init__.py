"""Word pairs from comparable and aligned text. docs/lexicon.md describes the method."""
