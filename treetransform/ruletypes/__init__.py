"""The types of rule, one to a file."""
