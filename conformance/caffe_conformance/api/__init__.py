"""The public calls. A command parses its arguments, makes one of the calls here, and renders.

The modules that the package exports import the others when they are called, so that `check_net`
never loads NumPy and `accuracy` never loads protobuf.
"""
