"""The ONNX forms of the layers of forks, in one file for each fork."""
