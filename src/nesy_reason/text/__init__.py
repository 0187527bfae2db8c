"""General handling of English text. Nothing here gives a sentence its meaning."""
