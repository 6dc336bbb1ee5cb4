# yaml-language-server: $schema=../../schema.json
# No build of this fork has been run, so every answer follows from the clauses.
format: 1
suite: nets
tags: [extension, nvcaffe-bn]
cases:
  - id: nets/nvcaffe-bn/scale-bias
    why: scale_bias adds two blobs.
    clauses: [NET-NVCAFFE-BN]
    dialects: [caffe-1.0+nvcaffe-bn]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      layer { name: "batchnorm" type: "BatchNorm" bottom: "x" top: "y"
              batch_norm_param { scale_bias: true } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 4, 5]}]
        - [batchnorm, BatchNorm, [x], {y: [1, 2, 4, 5]}, [[2], [2], [1], [2], [2]]]

  - id: nets/nvcaffe-bn/filler
    why: A scale_filler turns scale_bias on.
    clauses: [NET-NVCAFFE-BN]
    dialects: [caffe-1.0+nvcaffe-bn]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      layer { name: "batchnorm" type: "BatchNorm" bottom: "x" top: "y"
              batch_norm_param { scale_filler { value: 1 } } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 4, 5]}]
        - [batchnorm, BatchNorm, [x], {y: [1, 2, 4, 5]}, [[2], [2], [1], [2], [2]]]

  - id: nets/nvcaffe-bn/three-axes
    why: With a third axis, NVCaffe reads a fourth too.
    clauses: [NET-NVCAFFE-BN]
    dialects: [caffe-1.0+nvcaffe-bn]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 }
      layer { name: "batchnorm" type: "BatchNorm" bottom: "x" top: "y"
              batch_norm_param { scale_bias: true } }
    expect: {rejected: there is no axis 3}
