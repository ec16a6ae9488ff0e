"""The courtroom."""
