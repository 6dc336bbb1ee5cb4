# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: nets
tags: [extension, yolo]
cases:
  - id: nets/yolo/default
    why: darknet2caffe's Upsample keeps the size by default.
    clauses: [NET-YOLO]
    dialects: [caffe-1.0+yolo]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      layer { name: "upsample" type: "Upsample" bottom: "x" top: "y" }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 4, 5]}]
        - [upsample, Upsample, [x], {y: [1, 2, 4, 5]}]

  - id: nets/yolo/upsample
    why: The shapes that the layer code behind `yolo` gave a net with Upsample.
    clauses: [NET-YOLO]
    dialects: [caffe-1.0+yolo]
    prototxt: |
      input: "data"
      input_shape { dim: 1 dim: 4 dim: 5 dim: 2 }
      layer { name: "l0" type: "Upsample" bottom: "data" top: "b0" upsample_param { scale: 4 } }
    expect:
      layers:
        - [input, Input, [], {data: [1, 4, 5, 2]}]
        - [l0, Upsample, [data], {b0: [1, 4, 20, 8]}]
    recorded: [caffe-1.0+yolo]

  - id: nets/yolo/upsample-two-bottoms
    why: darknet2caffe's Upsample takes no mask.
    clauses: [NET-YOLO]
    dialects: [caffe-1.0+yolo]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data"
              input_param { shape { dim: [2, 1, 8, 9] } } }
      layer { name: "in_data1" type: "Input" top: "data1"
              input_param { shape { dim: [2, 2, 8, 9] } } }
      layer { name: "l0" type: "Convolution" bottom: "data" top: "b0"
              convolution_param { num_output: 2 kernel_size: 3 pad: 1 } }
      layer { name: "l1" type: "Convolution" bottom: "data1" top: "b1"
              convolution_param { num_output: 2 kernel_size: 1 } }
      layer { name: "l2" type: "Upsample" bottom: "b0" bottom: "b1" top: "b2"
              upsample_param { scale: 2 } }
    expect:
      rejected: 'Check failed: MaxBottomBlobs() >= bottom.size() (1 vs. 2) Upsample Layer
        takes at most 1 bottom blob(s) as input.'
    recorded: [caffe-1.0+yolo]

  - id: nets/yolo/upsample-negative-scale
    why: A negative scale is refused.
    clauses: [NET-YOLO]
    dialects: [caffe-1.0+yolo]
    prototxt: |
      input: "data"
      input_shape { dim: 2 dim: 3 dim: 7 dim: 5 }
      layer { name: "l0" type: "Upsample" bottom: "data" top: "b0" upsample_param { scale: -2 } }
    expect: {rejected: 'Check failed: shape[i] >= 0 (-14 vs. 0)'}
    recorded: [caffe-1.0+yolo]

  - id: nets/yolo/mish
    why: The shapes that the layer code behind `yolo` gave a net with Mish.
    clauses: [NET-YOLO]
    dialects: [caffe-1.0+yolo]
    prototxt: |
      input: "data"
      input_shape { dim: 1 dim: 3 dim: 5 dim: 9 }
      layer { name: "l0" type: "Mish" bottom: "data" top: "b0" }
    expect:
      layers:
        - [input, Input, [], {data: [1, 3, 5, 9]}]
        - [l0, Mish, [data], {b0: [1, 3, 5, 9]}]
    recorded: [caffe-1.0+yolo]
