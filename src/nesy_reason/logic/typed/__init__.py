"""Typed programs: amounts, dates, defaults with exceptions, and questions that ask for a value.

A program's `nodes` are type-checked into `code`. Evaluation runs that code on what the facts make
known, and leaves a `residue` for the rest. Only the residue goes to a solver.
"""
