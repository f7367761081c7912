"""The models of the two papers, as published. Importing this registers them."""

from . import models  # noqa: F401
