"""The rules for tree datasets and vocabularies."""
