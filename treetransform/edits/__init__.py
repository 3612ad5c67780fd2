"""The edits that rules can make, their log, and how each is undone."""
