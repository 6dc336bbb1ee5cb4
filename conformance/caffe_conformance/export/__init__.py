"""Writing a net as ONNX or as plain deploy files, and proving the result against Caffe."""
