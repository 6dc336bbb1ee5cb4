"""Small nets, grown one layer at a time from a recipe for each layer type."""
