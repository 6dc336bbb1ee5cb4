# yaml-language-server: $schema=../../schema.json
# No build of this fork has been run, so every answer follows from the clauses.
format: 1
suite: nets
tags: [extension, hed]
cases:
  - id: nets/hed/sizes
    why: The top has the first bottom's channels and the second's height and width.
    clauses: [NET-HED]
    dialects: [caffe-1.0+hed]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 6 dim: 7 }
      layer { name: "wide" type: "Convolution" bottom: "x" top: "wide"
              convolution_param { num_output: 2 kernel_size: 1 pad: 2 bias_term: false } }
      layer { name: "crop" type: "Crop" bottom: "wide" bottom: "x" top: "y" }
    expect:
      layers:
        - [input, Input, [], {x: [1, 1, 6, 7]}]
        - [x_input_0_split, Split, [x], {x_input_0_split_0: [1, 1, 6, 7], x_input_0_split_1: [1, 1, 6, 7]}]
        - [wide, Convolution, [x_input_0_split_0], {wide: [1, 2, 10, 11]}, [[2, 1, 1, 1]]]
        - [crop, Crop, [wide, x_input_0_split_1], {y: [1, 2, 6, 7]}]

  - id: nets/hed/two-axes
    why: Missing axes count as 1.
    clauses: [NET-HED]
    dialects: [caffe-1.0+hed]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 }
      layer { name: "crop" type: "Crop" bottom: "x" bottom: "x" top: "y" }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2]}]
        - [x_input_0_split, Split, [x], {x_input_0_split_0: [1, 2], x_input_0_split_1: [1, 2]}]
        - [crop, Crop, [x_input_0_split_0, x_input_0_split_1], {y: [1, 2, 1, 1]}]

  - id: nets/hed/unrelated-bottoms
    why: Two inputs have no common blob to be aligned by.
    clauses: [NET-HED]
    dialects: [caffe-1.0+hed]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 6 dim: 7 }
      input: "z" input_shape { dim: 1 dim: 1 dim: 2 dim: 2 }
      layer { name: "crop" type: "Crop" bottom: "x" bottom: "z" top: "y" }
    expect: {rejected: the bottoms are not connected}

  - id: nets/hed/other-scale
    why: The bottoms must have one scale.
    clauses: [NET-HED]
    dialects: [caffe-1.0+hed]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 6 dim: 7 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "small"
              pooling_param { kernel_size: 1 stride: 2 } }
      layer { name: "crop" type: "Crop" bottom: "x" bottom: "small" top: "y" }
    expect: {rejected: the scales differ}

  - id: nets/hed/half-offset
    why: An offset must be whole.
    clauses: [NET-HED]
    dialects: [caffe-1.0+hed]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 6 dim: 7 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "small"
              pooling_param { kernel_size: 2 stride: 1 } }
      layer { name: "crop" type: "Crop" bottom: "x" bottom: "small" top: "y" }
    expect: {rejected: the offset is one half}
