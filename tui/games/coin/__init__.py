"""The assay office."""
