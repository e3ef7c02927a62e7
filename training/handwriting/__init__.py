"""Synthetic handwriting: digits in many styles, the hands that draw them, and scribbles."""
