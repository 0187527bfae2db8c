"""Ways to get a program from a model."""

STRATEGIES = ("whole", "sentences")
