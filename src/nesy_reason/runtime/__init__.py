"""Plumbing: files, cancellation, progress and registries."""
