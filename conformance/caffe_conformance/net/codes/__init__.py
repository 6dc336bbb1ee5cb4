"""Every kind of finding."""
