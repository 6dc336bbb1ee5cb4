# yaml-language-server: $schema=../../schema.json
# No build of this fork has been run, so every answer follows from the clauses.
format: 1
suite: nets
tags: [extension, darknet-pooling]
cases:
  - id: nets/darknet-pooling/keeps-size
    why: The tiny YOLO nets' Pooling keeps the size.
    clauses: [NET-DARKNET-POOLING]
    dialects: [caffe-1.0+darknet-pooling]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 6 dim: 7 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 stride: 1 } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 1, 6, 7]}]
        - [pool, Pooling, [x], {y: [1, 1, 6, 7]}]

  - id: nets/darknet-pooling/even-difference
    why: Where kernel minus stride is even, the size is stock Pooling's.
    clauses: [NET-DARKNET-POOLING]
    dialects: [caffe-1.0+darknet-pooling]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 6 dim: 7 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 stride: 2 } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 1, 6, 7]}]
        - [pool, Pooling, [x], {y: [1, 1, 3, 4]}]

  - id: nets/darknet-pooling/height-decides
    why: The kernel's height decides for both axes.
    clauses: [NET-DARKNET-POOLING]
    dialects: [caffe-1.0+darknet-pooling]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 6 dim: 7 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_h: 2 kernel_w: 3 stride: 1 } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 1, 6, 7]}]
        - [pool, Pooling, [x], {y: [1, 1, 6, 6]}]

  - id: nets/darknet-pooling/stride-above-kernel
    why: A negative odd difference adds nothing.
    clauses: [NET-DARKNET-POOLING]
    dialects: [caffe-1.0+darknet-pooling]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 6 dim: 7 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 stride: 3 } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 1, 6, 7]}]
        - [pool, Pooling, [x], {y: [1, 1, 3, 3]}]

  - id: nets/darknet-pooling/global
    why: Global pooling of an even height gives four values.
    clauses: [NET-DARKNET-POOLING]
    dialects: [caffe-1.0+darknet-pooling]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 6 dim: 7 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { global_pooling: true } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 1, 6, 7]}]
        - [pool, Pooling, [x], {y: [1, 1, 2, 2]}]

  - id: nets/darknet-pooling/padded
    why: With padding, an added window that starts past the input is dropped.
    clauses: [NET-DARKNET-POOLING]
    dialects: [caffe-1.0+darknet-pooling]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 6 dim: 7 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 stride: 1 pad: 1 } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 1, 6, 7]}]
        - [pool, Pooling, [x], {y: [1, 1, 7, 8]}]

  - id: nets/darknet-pooling/two-windows-outside
    why: Only one window that starts past the input is dropped.
    clauses: [NET-DARKNET-POOLING]
    dialects: [caffe-1.0+darknet-pooling]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 6 dim: 7 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 3 stride: 2 pad: 2 } }
    expect: {rejected: the last window starts past the input}
