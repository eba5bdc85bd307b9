"""playgrade: grades console programs by playing them."""

__version__ = "0.2.0"
