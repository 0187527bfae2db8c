"""Constraint puzzles over finite sorts and integers."""
