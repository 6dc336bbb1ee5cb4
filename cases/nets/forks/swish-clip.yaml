# yaml-language-server: $schema=../../schema.json
# These follow from the clauses.
format: 1
suite: nets
tags: [extension, swish-clip]
cases:
  - id: nets/swish-clip/swish
    why: Swish keeps the shape.
    clauses: [NET-SWISH-CLIP]
    dialects: [caffe-1.0+swish-clip]
    prototxt: |
      input: "x" input_shape { dim: [2, 3] }
      layer { name: "y" bottom: "x" top: "y"
              type: "Swish" swish_param { beta: 2 } }
    expect:
      layers:
        - [input, Input, [], {x: [2, 3]}]
        - [y, Swish, [x], {y: [2, 3]}]

  - id: nets/swish-clip/clip
    why: Clip keeps the shape.
    clauses: [NET-SWISH-CLIP]
    dialects: [caffe-1.0+swish-clip]
    prototxt: |
      input: "x" input_shape { dim: [2, 3] }
      layer { name: "y" bottom: "x" top: "y"
              type: "Clip" clip_param { min: -1 max: 2 } }
    expect:
      layers:
        - [input, Input, [], {x: [2, 3]}]
        - [y, Clip, [x], {y: [2, 3]}]
