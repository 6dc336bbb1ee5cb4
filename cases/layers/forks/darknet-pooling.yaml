# yaml-language-server: $schema=../../schema.json
# No build of this fork has been run, so every answer follows from the clauses.
format: 1
suite: layers
tags: [extension, darknet-pooling]
cases:
  - id: layers/darknet-pooling/max
    why: The last row and column read only the edge, and no zeros.
    clauses: [LAY-DARKNET-POOLING]
    dialects: [caffe-1.0+darknet-pooling]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 2 dim: 3 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 stride: 1 } }
    inputs: {x: [[[[-1, -5, -3], [-4, -2, -6]]]]}
    expect:
      blobs: {y: [[[[-1, -2, -3], [-2, -2, -6]]]]}

  - id: layers/darknet-pooling/average
    why: An added window divides by the values that it covers.
    clauses: [LAY-DARKNET-POOLING]
    dialects: [caffe-1.0+darknet-pooling]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 2 dim: 3 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: AVE kernel_size: 2 stride: 1 } }
    inputs: {x: [[[[-1, -5, -3], [-4, -2, -6]]]]}
    expect:
      blobs: {y: [[[[-3, -4, -4.5], [-3, -4, -6]]]]}
