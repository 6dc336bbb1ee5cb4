"""The ONNX forms of stock layers. Each file ends with its CONVERTERS."""
