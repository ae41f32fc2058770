"""The rules for segmentation files, one module a topic."""
