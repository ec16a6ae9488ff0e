"""A canvas of cells, and the charts and controls that are drawn on it. Nothing here imports Textual."""
