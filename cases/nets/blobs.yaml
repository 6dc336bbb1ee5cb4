# yaml-language-server: $schema=../schema.json
# The limits of a blob.
# A row is [name, type, bottoms, {top: shape}, parameter shapes].
format: 1
suite: nets
tags: [blobs]
cases:
  - id: nets/blobs/32-axes
    why: "32 axes are allowed."
    clauses: [NET-BLOB]
    prototxt: |
      input: "x" input_shape { dim: [1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1] }
    expect:
      layers:
        - [input, Input, [],
           {x: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}]
    recorded: [caffe-1.0]

  - id: nets/blobs/33-axes
    why: "33 axes are one too many."
    clauses: [NET-BLOB]
    prototxt: |
      input: "x" input_shape { dim: [1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1] }
    expect: {rejected: a blob has at most 32 axes}
    recorded: [caffe-1.0]

  - id: nets/blobs/most-elements
    why: "2^31 - 1 elements fit, and set-up allocates none of them."
    clauses: [NET-BLOB, NET-TABLE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2147483647 } } }
    expect:
      memory_bytes: 8589934588
      layers:
        - [in, Input, [], {x: [2147483647]}]
    recorded: [caffe-1.0]

  - id: nets/blobs/too-many-elements
    why: "2^31 elements do not fit, though each dimension does."
    clauses: [NET-BLOB]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 65536 dim: 32768 } } }
    expect: {rejected: "the blob has more than 2^31 - 1 elements"}
    recorded: [caffe-1.0]

  - id: nets/blobs/dimension-cut-to-32-bits
    why: A dimension of 2^32 + 3 is 3.
    clauses: [NET-BLOB]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 4294967299 } } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/blobs/negative-dimension
    why: "-1 does not stand for any batch size."
    clauses: [NET-BLOB]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: -1 dim: 3 } } }
    expect: {rejected: a dimension is negative}
    recorded: [caffe-1.0]

  - id: nets/blobs/zero-dimension
    why: An empty blob passes through a layer that does not touch it.
    clauses: [NET-BLOB]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 0 dim: 3 } } }
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [0, 3]}]
        - [relu, ReLU, [x], {y: [0, 3]}]
    recorded: [caffe-1.0]

  - id: nets/blobs/top-too-large
    why: The limit holds for computed tops too.
    clauses: [NET-BLOB, NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 65536 dim: 2 } } }
      layer { name: "tile" type: "Tile" bottom: "x" top: "y" tile_param { tiles: 16384 } }
    expect: {rejected: "the top has more than 2^31 - 1 elements"}
    recorded: [caffe-1.0]

  - id: nets/blobs/scratch-too-large
    why: A convolution's column buffer can pass the limit when its top does not.
    clauses: [NET-BLOB, NET-CONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 64 dim: 2100 dim: 2100 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 3 bias_term: false } }
    expect: {rejected: "the column buffer has more than 2^31 - 1 elements"}
    recorded: [caffe-1.0]
