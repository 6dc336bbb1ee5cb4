"""Finding the first layer at which a port of a net stops computing what Caffe does."""
