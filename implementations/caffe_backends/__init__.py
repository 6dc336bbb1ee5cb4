"""The built-in backends and the adapters, reached only through entry points."""
