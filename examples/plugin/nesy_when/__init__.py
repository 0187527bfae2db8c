"""An example plug-in: the language `when` and the solver `naive`."""
