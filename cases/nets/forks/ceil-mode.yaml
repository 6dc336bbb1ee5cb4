# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: nets
tags: [extension, ceil-mode]
cases:
  - id: nets/ceil-mode/default
    why: Pooling still rounds up where ceil_mode is absent.
    clauses: [NET-CEIL-MODE]
    dialects: [caffe-1.0+ceil-mode]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 stride: 2 } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 4, 5]}]
        - [pooling, Pooling, [x], {y: [1, 2, 2, 3]}]

  - id: nets/ceil-mode/floor
    why: 'ceil_mode: false rounds the size down.'
    clauses: [NET-CEIL-MODE]
    dialects: [caffe-1.0+ceil-mode]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 stride: 2 ceil_mode: false } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 4, 5]}]
        - [pooling, Pooling, [x], {y: [1, 2, 2, 2]}]

  - id: nets/ceil-mode/pooling
    why: The shapes that the layer code behind `ceil-mode` gave a net with Pooling.
    clauses: [NET-CEIL-MODE]
    dialects: [caffe-1.0+ceil-mode]
    prototxt: |
      input: "data"
      input_shape { dim: 1 dim: 2 dim: 11 dim: 10 }
      layer { name: "l0" type: "Pooling" bottom: "data" top: "b0" top: "b0x"
              pooling_param { pool: MAX kernel_size: 2 stride: 2 pad: 1 ceil_mode: false } }
    expect:
      layers:
        - [input, Input, [], {data: [1, 2, 11, 10]}]
        - [l0, Pooling, [data], {b0: [1, 2, 6, 6], b0x: [1, 2, 6, 6]}]
    recorded: [caffe-1.0+ceil-mode]

  - id: nets/ceil-mode/pooling-negative-size
    why: Rounding down can give a negative size, which is refused.
    clauses: [NET-CEIL-MODE]
    dialects: [caffe-1.0+ceil-mode]
    prototxt: |
      input: "data"
      input_shape { dim: 2 dim: 1 dim: 11 dim: 12 }
      layer { name: "l0" type: "Convolution" bottom: "data" top: "b0"
              convolution_param { num_output: 2 kernel_size: 1 bias_term: false } }
      layer { name: "l1" type: "Pooling" bottom: "b0" top: "b1"
              pooling_param { pool: MAX kernel_size: 17 stride: 2 ceil_mode: false } }
    expect: {rejected: 'Check failed: shape[i] >= 0 (-2 vs. 0)'}
    recorded: [caffe-1.0+ceil-mode]
