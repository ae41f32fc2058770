"""Whole collections: pairs of files that learn together, on all cores or on a cluster."""
