"""Rules around a parser: tag, transform, parse, merge and vote."""
