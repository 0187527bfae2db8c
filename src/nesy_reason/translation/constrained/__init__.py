"""Constrained decoding: grammars that hold a reply to its language and its sentence."""
