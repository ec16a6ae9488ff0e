"""The croupier's table."""
