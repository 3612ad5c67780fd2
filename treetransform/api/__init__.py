"""The Python API: thin calls into the packages below, for the kinds of value that users have."""
