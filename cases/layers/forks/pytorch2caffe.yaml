# yaml-language-server: $schema=../../schema.json
# No build of this fork has been run, so every answer follows from the clauses.
format: 1
suite: layers
tags: [extension, pytorch2caffe]
cases:
  - id: layers/pytorch2caffe/upsample-plain
    why: PytorchToCaffe's default scale is 2.
    clauses: [LAY-NEAREST]
    dialects: [caffe-1.0+pytorch2caffe]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "upsample" type: "Upsample" bottom: "x" top: "y" }
    inputs: {x: [[[[1, 2]]]]}
    expect:
      blobs: {y: [[[[1, 1, 2, 2], [1, 1, 2, 2]]]]}

  - id: layers/pytorch2caffe/upsample-as-converted
    why: The converter writes the scale and the size together.
    clauses: [LAY-NEAREST]
    dialects: [caffe-1.0+pytorch2caffe]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "upsample" type: "Upsample" bottom: "x" top: "y"
              upsample_param { scale: 3 upsample_h: 3 upsample_w: 6 } }
    inputs: {x: [[[[1, 2]]]]}
    expect:
      blobs: {y: [[[[1, 1, 1, 2, 2, 2], [1, 1, 1, 2, 2, 2], [1, 1, 1, 2, 2, 2]]]]}

  - id: layers/pytorch2caffe/upsample-size
    why: Between whole multiples, a position rounds down.
    clauses: [LAY-NEAREST]
    dialects: [caffe-1.0+pytorch2caffe]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "upsample" type: "Upsample" bottom: "x" top: "y"
              upsample_param { upsample_h: 1 upsample_w: 3 } }
    inputs: {x: [[[[1, 2]]]]}
    expect:
      blobs: {y: [[[[1, 1, 2]]]]}
