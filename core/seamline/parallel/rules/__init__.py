"""Rules for parallel text."""
