"""Check, explain and align line-based NLP datasets.

The public names are listed in `__init__.pyi`. Each is imported on first use, so that checking a
small file does not wait for numba.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
