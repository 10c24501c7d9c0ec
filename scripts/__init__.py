"""Scripts that rebuild the translations and the manual's screenshots."""
