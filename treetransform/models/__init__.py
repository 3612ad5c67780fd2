"""What `fit` learns. A model knows no rules: it has `fit`, `predict` on a batch, `save` and `load`."""
