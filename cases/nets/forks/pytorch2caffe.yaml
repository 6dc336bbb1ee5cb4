# yaml-language-server: $schema=../../schema.json
# No build of this fork has been run, so every answer follows from the clauses.
format: 1
suite: nets
tags: [extension, pytorch2caffe]
cases:
  - id: nets/pytorch2caffe/default
    why: One bottom is doubled unless the layer says otherwise.
    clauses: [NET-PYTORCH2CAFFE]
    dialects: [caffe-1.0+pytorch2caffe]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      layer { name: "upsample" type: "Upsample" bottom: "x" top: "y" }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 4, 5]}]
        - [upsample, Upsample, [x], {y: [1, 2, 8, 10]}]

  - id: nets/pytorch2caffe/size-wins
    why: A written size wins over the scale.
    clauses: [NET-PYTORCH2CAFFE]
    dialects: [caffe-1.0+pytorch2caffe]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      layer { name: "upsample" type: "Upsample" bottom: "x" top: "y"
              upsample_param { scale: 2 upsample_h: 6 upsample_w: 7 } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 4, 5]}]
        - [upsample, Upsample, [x], {y: [1, 2, 6, 7]}]

  - id: nets/pytorch2caffe/mask
    why: PytorchToCaffe's Upsample takes no mask.
    clauses: [NET-PYTORCH2CAFFE]
    dialects: [caffe-1.0+pytorch2caffe]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      input: "z" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      layer { name: "upsample" type: "Upsample" bottom: "x" bottom: "z" top: "y" }
    expect: {rejected: it takes one bottom}
