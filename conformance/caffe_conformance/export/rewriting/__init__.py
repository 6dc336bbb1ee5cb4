"""Rewriting a net and its weights as the plain deploy files that device toolchains read."""
