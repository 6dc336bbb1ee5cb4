# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: layers
tags: [extension, deeplab]
cases:
  - id: layers/deeplab/interp-zoom
    why: Zooming keeps the corners, and fills in between.
    clauses: [LAY-INTERP]
    dialects: [caffe-1.0+deeplab]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 3 }
      layer { name: "interp" type: "Interp" bottom: "x" top: "y" interp_param { zoom_factor: 2 } }
    inputs: {x: [[[[0, 4, 2]]]]}
    expect:
      blobs: {y: [[[[0, 2, 4, 3, 2]]]]}

  - id: layers/deeplab/interp-shrink
    why: Shrinking samples, and does not smooth.
    clauses: [LAY-INTERP]
    dialects: [caffe-1.0+deeplab]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 3 }
      layer { name: "interp" type: "Interp" bottom: "x" top: "y" interp_param { shrink_factor: 2 } }
    inputs: {x: [[[[0, 4, 2]]]]}
    expect:
      blobs: {y: [[[[0, 2]]]]}

  - id: layers/deeplab/interp-size
    why: height and width give the size directly.
    clauses: [LAY-INTERP]
    dialects: [caffe-1.0+deeplab]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 2 dim: 2 }
      layer { name: "interp" type: "Interp" bottom: "x" top: "y"
              interp_param { height: 3 width: 3 } }
    inputs: {x: [[[[0, 2], [4, 6]]]]}
    expect:
      blobs: {y: [[[[0, 1, 2], [2, 3, 4], [4, 5, 6]]]]}

  - id: layers/deeplab/interp-pad-beg
    why: pad_beg crops the first rows and columns.
    clauses: [LAY-INTERP]
    dialects: [caffe-1.0+deeplab]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 3 }
      layer { name: "interp" type: "Interp" bottom: "x" top: "y"
              interp_param { zoom_factor: 2 pad_beg: -1 } }
    inputs: {x: [[[[0, 1, 2], [3, 4, 5], [6, 7, 8]]]]}
    expect:
      blobs: {y: [[[[4, 4.5, 5], [5.5, 6, 6.5], [7, 7.5, 8]]]]}

  - id: layers/deeplab/interp-pad-end
    why: pad_end crops the last rows and columns.
    clauses: [LAY-INTERP]
    dialects: [caffe-1.0+deeplab]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 3 }
      layer { name: "interp" type: "Interp" bottom: "x" top: "y"
              interp_param { zoom_factor: 2 pad_end: -1 } }
    inputs: {x: [[[[0, 1, 2], [3, 4, 5], [6, 7, 8]]]]}
    expect:
      blobs: {y: [[[[0, 0.5, 1], [1.5, 2, 2.5], [3, 3.5, 4]]]]}

  - id: layers/deeplab/interp-recorded
    why: A generated net with Interp, as the layer code behind `deeplab` computed it.
    clauses: [LAY-INTERP]
    dialects: [caffe-1.0+deeplab]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data"
              input_param { shape { dim: [1, 1, 6, 9] } } }
      layer { name: "l0" type: "Convolution" bottom: "data" top: "b0"
              convolution_param { num_output: 2 kernel_size: 3 pad: 1 } }
      layer { name: "l1" type: "PReLU" bottom: "b0" top: "b0" }
      layer { name: "l2" type: "Interp" bottom: "b0" top: "b2" interp_param { shrink_factor: 2 } }
      layer { name: "l3" type: "Scale" bottom: "b2" top: "b2" scale_param { bias_term: true } }
      layer { name: "l4" type: "Convolution" bottom: "b2" top: "b4"
              convolution_param { num_output: 2 kernel_size: 3 pad: 1 } }
    weights:
      l4:
        - shape: [2, 2, 3, 3]
          values: [-0.44597024, 0.30018738, -0.4140877, -0.013375274, -0.7603051, 0.017577471,
            -0.7565964, 0.4435074, 0.055317238, -0.11116199, 0.0152282445, 0.105719455,
            -0.5742394, 0.0719494, 1.2382365, -0.15320311, -1.1493051, 0.20384169, 0.12454146,
            -0.4124608, -0.49543962, 0.23004724, -0.16376755, -0.7525362, -0.5912986,
            -0.1363722, 0.8131237, -0.9393884, -0.19527586, -0.07811304, 0.14727749, -0.14233454,
            -0.6448093, -0.4819782, -0.25231212, -0.6531381]
        - [0.07941617, 0.08476222]
      l3: [[-0.09358655, -1.0884188], [0.17973827, 0.9149055]]
      l1: [[-1.2344342, -0.39255136]]
      l0:
        - shape: [2, 1, 3, 3]
          values: [0.34143126, -0.5575346, 0.22913738, 0.89823246, 0.5178345, -0.3363539,
            0.11033263, -0.21990713, 0.41965345, 0.1055069, -0.6908406, 0.054908317, 0.5910341,
            -0.44807577, -0.1273265, -0.32333258, 0.017356131, -0.21012317]
        - [-0.34042722, 0.3064304]
    inputs:
      data:
        shape: [1, 1, 6, 9]
        values: [0.17791457, -0.05403145, 2.120875, 0.8256155, -1.6480763, -0.22261205,
          -1.3609322, -1.1735908, -0.9396368, 1.0697055, 0.41410547, 0.70107037, -0.6015281,
          -0.3968766, 0.44095668, -1.1393672, -0.44399396, 0.8258573, -1.0103124, 1.7163618,
          0.97420913, 0.6115572, -0.6985774, 1.5964484, -0.79588705, 0.091626674, 0.27670872,
          0.22989899, 0.40035635, 0.28026423, -1.8891982, 1.9824235, -0.341076, -0.8486531,
          1.0666251, -1.6365422, 0.5753776, 1.42706, -1.7369068, -0.20773135, 1.9372827,
          0.27603644, 0.26326147, 0.52706695, 0.6605546, -1.0287032, 0.5858449, -0.8093432,
          0.8348634, -0.025041994, 0.15734579, -1.1960187, 0.5696682, -1.7915945]
    expect:
      blobs:
        b4:
          shape: [1, 2, 3, 5]
          values: [0.29202554, -2.2377098, -0.48144764, 2.3254466, 0.28607702, -0.06241469,
            1.0434289, -1.9991068, -0.017223127, 0.6029724, -1.7920396, 0.3554086, 0.8767176,
            -0.6881865, 0.04313865, -0.9483571, 0.38572153, 0.5738056, -0.07953299, 0.32729694,
            0.19924355, -0.97982705, 0.6843216, 0.6263704, -0.16637868, 0.7199338, -0.77198243,
            -0.8076185, 0.55445325, 0.8356152]
    recorded: [caffe-1.0+deeplab]
