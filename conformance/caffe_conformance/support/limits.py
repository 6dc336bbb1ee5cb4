"""Units of size, and the memory that one job may take."""

MIB = 2**20
GIB = 2**30
MEMORY_LIMIT = 8 * GIB
