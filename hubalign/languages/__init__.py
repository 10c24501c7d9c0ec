"""What hubalign knows of each language: its words, sentence ends, fillers and dictionary."""
