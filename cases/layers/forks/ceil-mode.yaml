# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: layers
tags: [extension, ceil-mode]
cases:
  - id: layers/ceil-mode/pooling-plain
    why: ceil_mode is true unless given.
    clauses: [LAY-CEIL-MODE]
    dialects: [caffe-1.0+ceil-mode]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 2 dim: 5 }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 stride: 2 } }
    inputs: {x: [[[[1, 2, 3, 4, 5], [0, 0, 0, 0, 0]]]]}
    expect:
      blobs: {y: [[[[2, 4, 5]]]]}

  - id: layers/ceil-mode/pooling-floor
    why: Without ceil_mode, the window that overhangs is dropped.
    clauses: [LAY-CEIL-MODE]
    dialects: [caffe-1.0+ceil-mode]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 2 dim: 5 }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 stride: 2 ceil_mode: false } }
    inputs: {x: [[[[1, 2, 3, 4, 5], [0, 0, 0, 0, 0]]]]}
    expect:
      blobs: {y: [[[[2, 4]]]]}

  - id: layers/ceil-mode/pooling-recorded
    why: A generated net with Pooling, as the layer code behind `ceil-mode` computed it.
    clauses: [LAY-CEIL-MODE]
    dialects: [caffe-1.0+ceil-mode]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data"
              input_param { shape { dim: [1, 1, 5, 7] } } }
      layer { name: "l0" type: "Convolution" bottom: "data" top: "b0"
              convolution_param { num_output: 1 kernel_size: 1 } }
      layer { name: "l1" type: "Pooling" bottom: "b0" top: "b1"
              pooling_param { pool: AVE kernel_size: 4 stride: 3 pad: 3 ceil_mode: false } }
      layer { name: "l2" type: "Convolution" bottom: "b1" top: "b2"
              convolution_param { num_output: 1 kernel_size: 1 } }
    weights:
      l2: [[[[[-0.09173054]]]], [-0.40163317]]
      l0: [[[[[0.20298527]]]], [0.32126182]]
    inputs:
      data:
        shape: [1, 1, 5, 7]
        values: [-0.238444, -0.096691065, -0.2599782, -1.6880639, -1.096745, 0.2231959,
          -1.3921336, -0.35266185, -1.8444715, -0.46910724, 0.011004828, 0.9160887, -0.7580365,
          1.2098902, 1.3191357, -0.15234256, 0.72212404, -0.3770351, 0.1017541, 2.3053493,
          -1.1317977, -0.9271971, -1.7067966, 0.2189709, -0.042677313, -1.0096688, -0.5636829,
          -1.7313437, 0.110515274, -0.52549374, 0.43271634, 0.47811276, 0.49225545, 0.1112654,
          1.34745]
    expect:
      blobs:
        b2:
          shape: [1, 1, 3, 4]
          values: [-0.40319753, -0.40634352, -0.4043994, -0.40185493, -0.40876877, -0.42425495,
            -0.42525613, -0.40545648, -0.40436646, -0.41408485, -0.41529927, -0.40487012]
    recorded: [caffe-1.0+ceil-mode]
