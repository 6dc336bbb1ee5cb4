"""`python -m caffe_conformance` is the `caffe-conformance` command."""

from caffe_conformance.cli.main import main

main()
