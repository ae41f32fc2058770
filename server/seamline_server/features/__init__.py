"""One module a feature. Importing a module registers it; a hover's notes come in this order."""

# isort: off
from seamline_server.features import split_hover as split_hover
from seamline_server.features import fixes as fixes
from seamline_server.features import kinds as kinds
