"""Which layer types and settings a net uses, and whether a runtime gets them wrong."""
