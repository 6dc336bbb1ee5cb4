"""Finding what the cases miss: the fuzzer, the mutants, and `identify`."""
