"""Sentence alignment: one banded search, with evidence that plugs in."""
