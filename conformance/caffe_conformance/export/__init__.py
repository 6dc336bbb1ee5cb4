"""Writing a net as ONNX, and proving the file against Caffe."""
