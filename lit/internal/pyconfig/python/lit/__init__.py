"""assay's stand-in for the part of lit's API that config files use."""

from lit import Test, formats, util

__all__ = ["Test", "formats", "util"]
__versioninfo__ = (22, 1, 0)
__version__ = "22.1.0"
