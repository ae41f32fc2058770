"""One module a feature. Importing a module registers it; a hover's notes come in this order."""

# isort: off
from seamline_server.features import split_hover as split_hover
from seamline_server.features import morphemes as morphemes
from seamline_server.features import predictions as predictions
from seamline_server.features import completion as completion
from seamline_server.features import highlighting as highlighting
from seamline_server.features import score as score
from seamline_server.features import fixes as fixes
from seamline_server.features import kinds as kinds
from seamline_server.features import review as review
from seamline_server.features import review_panel as review_panel
from seamline_server.features import pair_hover as pair_hover
from seamline_server.features import partner_line as partner_line
from seamline_server.features import align as align
from seamline_server.features import export as export
from seamline_server.features import tree_view as tree_view
from seamline_server.features import tree_edits as tree_edits
