# yaml-language-server: $schema=../../schema.json
# No build of this fork has been run, so every answer follows from the clauses.
format: 1
suite: nets
tags: [extension, waifu2x]
cases:
  - id: nets/waifu2x/margins
    why: Each size loses twice its margin.
    clauses: [NET-WAIFU2X]
    dialects: [caffe-1.0+waifu2x]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      layer { name: "cropcenter" type: "CropCenter" bottom: "x" top: "y"
              crop_center_param { crop_size: [0, 0, 1, 2] } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 4, 5]}]
        - [cropcenter, CropCenter, [x], {y: [1, 2, 2, 1]}]

  - id: nets/waifu2x/too-few
    why: CropCenter needs a margin for every axis.
    clauses: [NET-WAIFU2X]
    dialects: [caffe-1.0+waifu2x]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      layer { name: "cropcenter" type: "CropCenter" bottom: "x" top: "y"
              crop_center_param { crop_size: [1, 1] } }
    expect: {rejected: two margins for four axes}

  - id: nets/waifu2x/nothing-left
    why: CropCenter must leave at least one position.
    clauses: [NET-WAIFU2X]
    dialects: [caffe-1.0+waifu2x]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      layer { name: "cropcenter" type: "CropCenter" bottom: "x" top: "y"
              crop_center_param { crop_size: [0, 0, 2, 0] } }
    expect: {rejected: 4 rows cannot lose 2 at each end}
