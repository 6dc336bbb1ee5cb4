# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: nets
tags: [extension, caffe-windows]
cases:
  - id: nets/caffe-windows/flip
    why: Flip keeps the shape.
    clauses: [NET-CAFFE-WINDOWS]
    dialects: [caffe-1.0+caffe-windows]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [1, 2, 6, 4]
              } } }
      layer { name: "l0" type: "Flip" bottom: "data" top: "b0" flip_param { flip_width: false }
              }
    expect:
      layers:
        - [in_data, Input, [], {data: [1, 2, 6, 4]}]
        - [l0, Flip, [data], {b0: [1, 2, 6, 4]}]
    recorded: [caffe-1.0+caffe-windows]

  - id: nets/caffe-windows/insanity
    why: Insanity keeps the shape, and learns nothing.
    clauses: [NET-CAFFE-WINDOWS]
    dialects: [caffe-1.0+caffe-windows]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [2, 1, 2, 5]
              } } }
      layer { name: "l0" type: "Insanity" bottom: "data" top: "data" }
    expect:
      layers:
        - [in_data, Input, [], {data: [2, 1, 2, 5]}]
        - [l0, Insanity, [data], {data: [2, 1, 2, 5]}]
    recorded: [caffe-1.0+caffe-windows]

  - id: nets/caffe-windows/normalize
    why: Normalize's top has four axes, and it learns nothing.
    clauses: [NET-CAFFE-WINDOWS]
    dialects: [caffe-1.0+caffe-windows]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [1, 5] } } }
      layer { name: "l0" type: "Normalize" bottom: "data" top: "b0" }
    expect:
      layers:
        - [in_data, Input, [], {data: [1, 5]}]
        - [l0, Normalize, [data], {b0: [1, 5, 1, 1]}]
    recorded: [caffe-1.0+caffe-windows]

  - id: nets/caffe-windows/insanity-equal-bounds
    why: '`ub` must be above `lb`.'
    clauses: [NET-CAFFE-WINDOWS]
    dialects: [caffe-1.0+caffe-windows]
    prototxt: |
      input: "data" input_shape { dim: 2 dim: 4 dim: 8 dim: 2 }
      layer { name: "l0" type: "Insanity" bottom: "data" top: "b0" insanity_param { lb: 10 } }
    expect:
      rejected: 'Check failed: ub_ > lb_ (10 vs. 10) upper bound must > lower bound.'
    recorded: [caffe-1.0+caffe-windows]

  - id: nets/caffe-windows/normalize-five-axes
    why: Normalize takes at most four axes.
    clauses: [NET-CAFFE-WINDOWS]
    dialects: [caffe-1.0+caffe-windows]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [1, 3, 2, 3,
              2] } } }
      layer { name: "l0" type: "Normalize" bottom: "data" top: "b0" }
    expect:
      rejected: 'Check failed: num_axes() <= 4 (5 vs. 4) Cannot use legacy accessors on
        Blobs with > 4 axes.'
    recorded: [caffe-1.0+caffe-windows]
