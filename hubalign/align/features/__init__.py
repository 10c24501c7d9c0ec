"""The evidence that the aligner weighs for a link."""
