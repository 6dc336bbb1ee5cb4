"""Running a test net on its real data, as `caffe test` does."""
