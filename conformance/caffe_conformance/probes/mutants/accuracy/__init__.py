"""A right Accuracy in replaceable steps, and the mistakes made in each."""
