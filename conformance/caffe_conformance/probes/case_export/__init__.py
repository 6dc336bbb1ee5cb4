"""Cases as plain files, which need nothing of this package."""
