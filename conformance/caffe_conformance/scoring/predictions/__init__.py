"""Reading saved scores and labels."""
