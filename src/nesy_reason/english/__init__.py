"""All that knows English. Nothing here gives a sentence its meaning."""
