"""A graph in float16 or int8."""
