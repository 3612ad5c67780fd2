"""The language in which rules find words and make values."""
