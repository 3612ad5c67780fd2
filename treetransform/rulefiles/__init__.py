"""Loading and saving rule sets."""
