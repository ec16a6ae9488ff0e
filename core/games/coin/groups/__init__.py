"""Several groups' rates, compared."""
