"""The sizes of Caffe's own types, and our limits. Kept apart from NumPy, for `check`."""

INT_MAX = 2**31 - 1
MOST_AXES = 32
LEGACY_AXES = ("num", "channels", "height", "width")
FLOAT32_BYTES = 4
# Adding 1 to a float32 that has reached this leaves it unchanged.
FLOAT32_COUNTER_LIMIT = 2**24


MIB = 2**20
GIB = 2**30
MEMORY_LIMIT = 8 * GIB
