"""Tree-encoded datasets in the format of TreeEnc, and their vocabularies."""
