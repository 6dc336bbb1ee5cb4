"""Stock Caffe's layers, in the families of `caffe_conformance.layers.caffe`."""
