"""What the languages share: layout, markup, parsing, and reading a chat reply."""
