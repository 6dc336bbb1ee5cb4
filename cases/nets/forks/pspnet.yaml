# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: nets
tags: [extension, pspnet]
cases:
  - id: nets/pspnet/bn
    why: The shapes that the layer code behind `pspnet` gave a net with BN.
    clauses: [NET-PSPNET]
    dialects: [caffe-1.0+pspnet]
    prototxt: |
      input: "data"
      input_shape { dim: 2 dim: 2 dim: 2 dim: 7 }
      layer { name: "l0" type: "BN" bottom: "data" top: "b0" }
    expect:
      layers:
        - [input, Input, [], {data: [2, 2, 2, 7]}]
        - [l0, BN, [data], {b0: [2, 2, 2, 7]}, [[1, 2, 1, 1], [1, 2, 1, 1], [1, 2, 1,
              1], [1, 2, 1, 1]]]
    recorded: [caffe-1.0+pspnet]

  - id: nets/pspnet/bn-five-axes
    why: PSPNet's BN refuses five axes.
    clauses: [NET-PSPNET]
    dialects: [caffe-1.0+pspnet]
    prototxt: |
      input: "data"
      input_shape { dim: 2 dim: 2 dim: 3 dim: 4 dim: 2 }
      layer { name: "l0" type: "BN" bottom: "data" top: "b0"
              bn_param { slope_filler { type: "constant" value: 1 } bias_filler { type: "constant"
                value: 0.001 } momentum: 0.95 } }
    expect:
      rejected: 'Check failed: num_axes() <= 4 (5 vs. 4) Cannot use legacy accessors on
        Blobs with > 4 axes.'
    recorded: [caffe-1.0+pspnet]
