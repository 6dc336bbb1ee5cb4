"""The forks' layers, under the file names of `caffe_conformance.net.layers.forks`."""
