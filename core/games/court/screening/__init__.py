"""A diagnostic test: the fingerprint's arithmetic, in a patient's words."""
