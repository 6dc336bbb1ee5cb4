# yaml-language-server: $schema=../../schema.json
# These follow from the clauses.
format: 1
suite: layers
tags: [extension, swish-clip]
cases:
  - id: layers/swish-clip/swish
    why: beta steepens the gate.
    clauses: [LAY-SWISH-CLIP]
    dialects: [caffe-1.0+swish-clip]
    prototxt: |
      input: "x" input_shape { dim: [1, 4] }
      layer { name: "y" bottom: "x" top: "y"
              type: "Swish" swish_param { beta: 2 } }
    inputs:
      x: [[-2, 0, 0.5, 3]]
    expect:
      blobs:
        y: [[-0.03597242, 0, 0.3655293, 2.992582]]

  - id: layers/swish-clip/clip
    why: Values stop at both bounds.
    clauses: [LAY-SWISH-CLIP]
    dialects: [caffe-1.0+swish-clip]
    prototxt: |
      input: "x" input_shape { dim: [1, 4] }
      layer { name: "y" bottom: "x" top: "y"
              type: "Clip" clip_param { min: -1 max: 2 } }
    inputs:
      x: [[-2, 0, 0.5, 3]]
    expect:
      blobs:
        y: [[-1, 0, 0.5, 2]]
