# yaml-language-server: $schema=../../schema.json
# No build of this fork has been run, so every answer follows from the clauses.
format: 1
suite: layers
tags: [extension, waifu2x]
cases:
  - id: layers/waifu2x/crop-center-plain
    why: Each axis loses the same margin at both ends.
    clauses: [LAY-CROP-CENTER]
    dialects: [caffe-1.0+waifu2x]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 4 }
      layer { name: "cropcenter" type: "CropCenter" bottom: "x" top: "y"
              crop_center_param { crop_size: 0 crop_size: 0 crop_size: 1 crop_size: 1 } }
    inputs: {x: [[[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]]]}
    expect:
      blobs: {y: [[[[5, 6]]]]}
