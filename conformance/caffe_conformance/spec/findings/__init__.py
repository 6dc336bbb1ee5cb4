"""Diagnostics as data: the finding record and the table of codes."""
