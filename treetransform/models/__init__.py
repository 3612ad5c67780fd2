"""What `fit` learns: detectors, attachment models, word lists and language models."""
