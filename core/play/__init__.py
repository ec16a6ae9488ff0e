"""Scored play: cases, rounds, reviews and matches."""
