"""From a document to a policy: the vocabulary first, then each section against it."""
