"""The continuous posterior over a rate, such as a coin's chance of heads."""
