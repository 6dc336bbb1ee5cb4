"""Reading Caffe's files, building a net, shapes by layer family, and findings."""
