"""Readers for what users save: scenarios and observations."""
