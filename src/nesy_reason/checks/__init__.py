"""Checks and mends."""
