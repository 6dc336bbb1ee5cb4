"""Protobuf's text format, as the C++ parser inside Caffe takes it.

protobuf's Python parser takes a different language, keeps no positions and stops at the first
unknown field, so this one is ours. The messages that it fills are protobuf's.
"""
