"""Morpheme segmentation in the format of the SIGMORPHON 2022 shared task."""
