"""From a problem to a result. `path.run` shows the whole way."""
