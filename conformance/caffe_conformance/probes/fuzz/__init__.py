"""Differential fuzzing: generate requests, and shrink those on which two backends disagree."""
