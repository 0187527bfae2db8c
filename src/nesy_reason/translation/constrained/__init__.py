"""Constrained decoding: grammars that hold a model's reply to a language, and to its sentence.

nodes       the tree that every grammar is built as
gbnf        that tree to llama.cpp's GBNF, and back
derivation  a language's Lark grammar as such a tree
offers      the atoms that a sentence's words allow
printing    those atoms, and rules of them, in a language's punctuation
rules, formulas   the shape of a line, in the two families of language
grammars    the grammar of one reply, which is all that a strategy needs
"""
