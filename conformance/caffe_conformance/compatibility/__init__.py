"""Which layer types and settings a runtime gets wrong, and whether a given net uses them."""
