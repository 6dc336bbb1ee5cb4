"""The parts of reading a caffemodel that come before and after protobuf's decoding."""
