"""The specification and the case library, installed as `caffe_conformance.cases`."""
