"""Deciding programs on an SMT solver."""
