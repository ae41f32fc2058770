"""The format `html`: self-contained pages without scripts."""
