"""Beliefs, scenarios and the coach: the maths that every game shares."""
