"""Stock Caffe's layers, in the families of `caffe_conformance.net.layers.caffe`."""
