"""What each layer type does at set-up: its tops' shapes, its parameters and its refusals."""
