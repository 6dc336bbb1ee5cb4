# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: layers
tags: [extension, yolo]
cases:
  - id: layers/yolo/upsample-plain
    why: darknet2caffe's default scale is 1.
    clauses: [LAY-YOLO-UPSAMPLE]
    dialects: [caffe-1.0+yolo]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "upsample" type: "Upsample" bottom: "x" top: "y" }
    inputs: {x: [[[[1, 2]]]]}
    expect:
      blobs: {y: [[[[1, 2]]]]}

  - id: layers/yolo/upsample-scale
    why: Each value is repeated along both axes.
    clauses: [LAY-YOLO-UPSAMPLE]
    dialects: [caffe-1.0+yolo]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "upsample" type: "Upsample" bottom: "x" top: "y" upsample_param { scale: 2 } }
    inputs: {x: [[[[1, 2]]]]}
    expect:
      blobs: {y: [[[[1, 1, 2, 2], [1, 1, 2, 2]]]]}

  - id: layers/yolo/upsample-three-axes
    why: Three axes load, and abort the pass.
    clauses: [LAY-YOLO-UPSAMPLE]
    dialects: [caffe-1.0+yolo]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 2 }
      layer { name: "upsample" type: "Upsample" bottom: "x" top: "y" upsample_param { scale: 2 } }
    inputs: {x: [[[1, 2]]]}
    expect: {rejected: the forward pass reads a fourth axis}

  - id: layers/yolo/mish-plain
    why: Mish follows its formula, and overflows at neither end.
    clauses: [LAY-MISH]
    dialects: [caffe-1.0+yolo]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 5 }
      layer { name: "mish" type: "Mish" bottom: "x" top: "y" }
    inputs: {x: [[-100, -1, 0, 1, 100]]}
    expect:
      blobs: {y: [[0, -0.3034015, 0, 0.8650984, 100]]}

  - id: layers/yolo/upsample-recorded
    why: A generated net with Upsample, as the layer code behind `yolo` computed it.
    clauses: [LAY-YOLO-UPSAMPLE]
    dialects: [caffe-1.0+yolo]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data"
              input_param { shape { dim: [1, 4, 5, 1] } } }
      layer { name: "l0" type: "Upsample" bottom: "data" top: "b0" upsample_param { } }
    inputs:
      data:
        shape: [1, 4, 5, 1]
        values: [0.7061162, -0.151317, 0.78509337, 0.17017749, -0.6541472, 0.6249772,
          -0.58644426, 1.4323876, -1.6845235, 0.38700223, 1.0685878, 0.77976364, -0.69807154,
          1.3234975, 1.1206712, 0.7377924, -0.5881113, -1.0807997, -0.80147123, -1.535988]
    expect:
      blobs:
        b0:
          shape: [1, 4, 5, 1]
          values: [0.7061162, -0.151317, 0.78509337, 0.17017749, -0.6541472, 0.6249772,
            -0.58644426, 1.4323876, -1.6845235, 0.38700223, 1.0685878, 0.77976364, -0.69807154,
            1.3234975, 1.1206712, 0.7377924, -0.5881113, -1.0807997, -0.80147123, -1.535988]
    recorded: [caffe-1.0+yolo]

  - id: layers/yolo/mish-recorded
    why: A generated net with Mish, as the layer code behind `yolo` computed it.
    clauses: [LAY-MISH]
    dialects: [caffe-1.0+yolo]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [2, 2, 2] } } }
      layer { name: "l0" type: "Mish" bottom: "data" top: "b0" }
      layer { name: "l1" type: "Scale" bottom: "b0" top: "b1" scale_param { bias_term: true } }
      layer { name: "l2" type: "InnerProduct" bottom: "b1" top: "b2"
              inner_product_param { num_output: 3 } }
    weights:
      l2:
        - [[-0.016800448, -0.8183278, -0.20604624, 0.89247453], [0.021191478, -0.309866,
            -0.4958453, 0.068233654], [0.32834047, -0.24820505, -0.11628824, 0.18994637]]
        - [0.26768708, -0.59705746, -0.7572175]
      l1: [[0.7346241, -0.57507217], [1.2596128, -0.041238826]]
    inputs:
      data:
        shape: [2, 2, 2]
        values: [-7.089233, 3.616831, 15.419413, -5.0843787, -22.509739, -17.461582, -10.83633,
          -11.240478]
    expect:
      blobs:
        b2: [[-1.1406384, 2.6327043, -0.28473377], [-0.8125082, -0.9430964, -0.6593137]]
    recorded: [caffe-1.0+yolo]
