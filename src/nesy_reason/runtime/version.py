"""The release, for the package's metadata and for the files that record it."""

__version__ = "0.1.0"
