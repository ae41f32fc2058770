"""One module for each way of writing an alignment down; `catalog` names them all."""
