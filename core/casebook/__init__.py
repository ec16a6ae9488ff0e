"""Whodunits: written cases, generated ones, and the case of the day."""
