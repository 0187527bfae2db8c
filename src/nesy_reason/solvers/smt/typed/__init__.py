"""Decide what evaluation leaves open in a typed program, on an SMT solver."""
