"""Sunday brunch: forecast what Anna bakes, and be paid for honest odds."""
