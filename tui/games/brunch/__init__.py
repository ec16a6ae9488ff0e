"""The brunch table."""
