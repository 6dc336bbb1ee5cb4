"""Building a net as Caffe's `Net::Init` does, and copying weights into the net."""
