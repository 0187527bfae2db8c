"""The values that every layer shares: a problem, a result and the limits."""
