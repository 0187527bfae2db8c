"""From a problem to a checked program: prompts, strategies, checks, mends and repair."""
