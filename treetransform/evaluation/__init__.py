"""Scores, votes, checks and searches over treebanks."""
