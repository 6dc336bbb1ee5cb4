"""A model's accuracy, from saved predictions or from a test net and its data."""
