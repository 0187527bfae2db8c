"""The English for a line of a program. Each kind of program says which of it a form needs."""
