"""The worker processes in which solvers run, and their pool."""
