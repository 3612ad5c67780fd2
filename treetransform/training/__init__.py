"""`train`, `tune` and `experiment`: making parsers, and measuring what rules do for them."""
