"""The continuous posterior over a coin's chance of heads."""
