"""Fonts, colours and the user's choice of them."""
