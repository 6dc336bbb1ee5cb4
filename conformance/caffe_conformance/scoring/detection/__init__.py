"""Mean average precision, as the SSD fork's solver computes it."""
