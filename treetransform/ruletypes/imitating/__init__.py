"""The parts of `imitate`."""
