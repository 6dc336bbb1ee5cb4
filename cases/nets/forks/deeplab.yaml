# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: nets
tags: [extension, deeplab]
cases:
  - id: nets/deeplab/factor-wins
    why: A lone factor wins over height and width.
    clauses: [NET-DEEPLAB]
    dialects: [caffe-1.0+deeplab]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      layer { name: "interp" type: "Interp" bottom: "x" top: "y"
              interp_param { zoom_factor: 2 height: 3 width: 3 } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 4, 5]}]
        - [interp, Interp, [x], {y: [1, 2, 7, 9]}]

  - id: nets/deeplab/pads
    why: Both pads crop before the factor applies.
    clauses: [NET-DEEPLAB]
    dialects: [caffe-1.0+deeplab]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      layer { name: "interp" type: "Interp" bottom: "x" top: "y"
              interp_param { zoom_factor: 2 pad_beg: -1 pad_end: -1 } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 4, 5]}]
        - [interp, Interp, [x], {y: [1, 2, 3, 5]}]

  - id: nets/deeplab/interp
    why: The shapes that the layer code behind `deeplab` gave a net with Interp.
    clauses: [NET-DEEPLAB]
    dialects: [caffe-1.0+deeplab]
    prototxt: |
      input: "data"
      input_shape { dim: 2 dim: 3 dim: 7 dim: 9 }
      layer { name: "l0" type: "Interp" bottom: "data" top: "b0" interp_param { zoom_factor: 3 } }
    expect:
      layers:
        - [input, Input, [], {data: [2, 3, 7, 9]}]
        - [l0, Interp, [data], {b0: [2, 3, 19, 25]}]
    recorded: [caffe-1.0+deeplab]

  - id: nets/deeplab/interp-no-size
    why: Interp needs a factor or a size.
    clauses: [NET-DEEPLAB]
    dialects: [caffe-1.0+deeplab]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data"
              input_param { shape { dim: [1, 3, 4, 4] } } }
      layer { name: "l0" type: "Interp" bottom: "data" top: "b0" interp_param { height: 5 } }
    expect: {rejected: Caffe aborts with no message}
    recorded: [caffe-1.0+deeplab]

  - id: nets/deeplab/interp-zoom-zero
    why: A zoom_factor of 0 is refused.
    clauses: [NET-DEEPLAB]
    dialects: [caffe-1.0+deeplab]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data"
              input_param { shape { dim: [2, 3, 5, 2] } } }
      layer { name: "l0" type: "Interp" bottom: "data" top: "b0" interp_param { zoom_factor: 0 } }
    expect:
      rejected: 'Check failed: zoom_factor >= 1 (0 vs. 1) Zoom factor must be positive'
    recorded: [caffe-1.0+deeplab]
