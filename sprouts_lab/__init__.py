"""Define, solve, compare and draw variants of Sprouts on any surface.

The public API is what `__init__.pyi` lists; everything else may change. Each name is imported on
first use, so that a command pays only for what it needs.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
