"""The layer types of BVLC Caffe, one file for each family."""
