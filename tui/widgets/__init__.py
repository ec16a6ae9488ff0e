"""Pieces that draw themselves on an area of the canvas."""
