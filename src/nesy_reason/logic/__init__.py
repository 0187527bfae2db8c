"""Typed, frozen programs. Languages produce them and solvers decide them."""
