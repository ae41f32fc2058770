"""Parallel corpora: raw sides, aligned files, and their review."""
