"""The lab and the plot for a diagnostic test."""
