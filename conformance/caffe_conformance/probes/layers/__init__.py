"""For each family and each fork: how to generate its layers, and how to get them wrong."""
