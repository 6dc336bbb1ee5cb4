"""What all else builds on: dialects, clauses, finding codes, errors and the backend contract."""
