"""Turns a net into a graph of standard ONNX operators that computes what Caffe computes."""
