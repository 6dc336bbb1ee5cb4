# yaml-language-server: $schema=../../schema.json
# No build of this fork has been run, so every answer follows from the clauses.
format: 1
suite: layers
tags: [extension, hed]
cases:
  - id: layers/hed/padding
    why: Each axis has its own offset, which undoes the padding.
    clauses: [LAY-HED]
    dialects: [caffe-1.0+hed]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 2 dim: 2 }
      layer { name: "wide" type: "Convolution" bottom: "x" top: "wide"
              convolution_param { num_output: 1 kernel_size: 1 pad_h: 1 pad_w: 2 bias_term: false } }
      layer { name: "crop" type: "Crop" bottom: "wide" bottom: "x" top: "y" }
    weights: {wide: [[[[[2]]]]]}
    inputs: {x: [[[[1, 2], [3, 4]]]]}
    expect:
      blobs: {y: [[[[2, 4], [6, 8]]]]}

  - id: layers/hed/upsampled
    why: Pooling by 2 and a deconvolution of 4 leave an offset of 1.
    clauses: [LAY-HED]
    dialects: [caffe-1.0+hed]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 4 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "small"
              pooling_param { kernel_h: 1 kernel_w: 2 stride_h: 1 stride_w: 2 } }
      layer { name: "large" type: "Deconvolution" bottom: "small" top: "large"
              convolution_param { num_output: 1 kernel_h: 1 kernel_w: 4
                                  stride_h: 1 stride_w: 2 bias_term: false } }
      layer { name: "crop" type: "Crop" bottom: "large" bottom: "x" top: "y" }
    weights: {large: [[[[[1, 2, 3, 4]]]]]}
    inputs: {x: [[[[1, 0, 0, 10]]]]}
    expect:
      blobs: {y: [[[[2, 13, 24, 30]]]]}

  - id: layers/hed/off-centre
    why: Pooling rounds up, so the map is longer at the far end and the crop is off centre.
    clauses: [LAY-HED]
    dialects: [caffe-1.0+hed]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 4 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "small"
              pooling_param { kernel_h: 1 kernel_w: 3 stride_h: 1 stride_w: 3 } }
      layer { name: "large" type: "Deconvolution" bottom: "small" top: "large"
              convolution_param { num_output: 1 kernel_h: 1 kernel_w: 5
                                  stride_h: 1 stride_w: 3 bias_term: false } }
      layer { name: "crop" type: "Crop" bottom: "large" bottom: "x" top: "y" }
    weights: {large: [[[[[1, 2, 3, 4, 5]]]]]}
    inputs: {x: [[[[1, 0, 0, 10]]]]}
    expect:
      blobs: {y: [[[[2, 3, 14, 25]]]]}

  - id: layers/hed/after-a-crop
    why: An earlier Crop's offset counts towards a later one's.
    clauses: [LAY-HED]
    dialects: [caffe-1.0+hed]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "wide" type: "Convolution" bottom: "x" top: "wide"
              convolution_param { num_output: 1 kernel_size: 1 pad: 1 bias_term: false } }
      layer { name: "first" type: "Crop" bottom: "wide" bottom: "x" top: "cut" }
      layer { name: "crop" type: "Crop" bottom: "wide" bottom: "cut" top: "y" }
    weights: {wide: [[[[[3]]]]]}
    inputs: {x: [[[[1, 2]]]]}
    expect:
      blobs: {y: [[[[3, 6]]]]}
