"""The steps of a `rewrite`. Each is done for all the matches of a sentence before the next begins."""
