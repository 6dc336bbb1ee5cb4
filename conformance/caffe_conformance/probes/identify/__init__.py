"""Which Caffe is this? A few probes, a rule that fits their answers, and the nearest dialect."""
