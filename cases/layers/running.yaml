# What a forward pass is given, which layers run, and which blobs share memory.
format: 1
suite: layers
cases:
  - id: layers/inputs/input-layer
    why: Inputs are matched by name, not by their order.
    clauses: [LAY-INPUTS]
    prototxt: |
      layer { name: "input" type: "Input" top: "b" top: "a"
              input_param { shape { dim: 1 dim: 2 } } }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" top: "y"
              eltwise_param { coeff: 1 coeff: -1 } }
    inputs:
      a: [[10, 20]]
      b: [[1, 2]]
    expect:
      blobs: {y: [[9, 18]]}
    recorded: [caffe-1.0]

  - id: layers/inputs/input-dim
    why: The oldest way to declare an input.
    clauses: [LAY-INPUTS]
    prototxt: |
      input: "x" input_dim: 1 input_dim: 2 input_dim: 1 input_dim: 2
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" }
    inputs:
      x: {shape: [1, 2, 1, 2], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[[[1, 5]], [[9, 0]]]]}
    recorded: [caffe-1.0]

  - id: layers/inputs/larger-batch
    why: Three samples go through a net that declares one.
    clauses: [LAY-INPUTS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 }
      layer { name: "fc" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 2 } }
    weights:
      fc: [{shape: [2, 2], integers: [-4, 4], seed: 1}, [1, -2]]
    inputs:
      x: {shape: [3, 2], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[13, 1], [13, 1], [-9, -15]]}
    recorded: [caffe-1.0]

  - id: layers/inputs/larger-image
    why: Global pooling covers the image that is given, not the one declared.
    clauses: [LAY-INPUTS, LAY-POOL-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "conv"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "pool" type: "Pooling" bottom: "conv" top: "y"
              pooling_param { pool: AVE global_pooling: true } }
    weights:
      conv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
    inputs:
      x: {shape: [1, 2, 3, 4], uniform: [-2, 2], seed: 3}
    expect:
      blobs:
        conv:
          shape: [1, 2, 2, 3]
          values: [-1.753375, 0.46111768, -2.5842674, 0.39072058, 1.7487049, 2.1917868, 3.0871398,
            1.1934652, -0.16587073, 0.29017264, -1.3351458, 2.9400978]
        y: [[[[0.07578126]], [[1.0016432]]]]
    recorded: [caffe-1.0]

  - id: layers/inputs/data-layer
    why: The tops of a data layer are given after its transform, which is not applied again.
    clauses: [LAY-INPUTS]
    prototxt: |
      layer { name: "data" type: "Data" top: "x" top: "label"
              transform_param { scale: 0.5 mean_value: 10 } data_param { source: "digits"
              batch_size: 2 backend: LMDB } }
      layer { name: "loss" type: "SoftmaxWithLoss" bottom: "x" bottom: "label" top: "loss" }
    inputs:
      x: {shape: [2, 3, 1, 1], uniform: [-2, 2], seed: 1}
      label: [2, 0]
    data_shapes: {data: [3, 1, 1]}
    expect:
      blobs: {loss: 1.0955908}
    recorded: [caffe-1.0]

  - id: layers/inputs/v1-layers
    why: A net in the older `layers` form computes the same.
    clauses: [LAY-INPUTS, LAY-ORDER]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layers { name: "fc" type: INNER_PRODUCT bottom: "x" top: "y"
               inner_product_param { num_output: 2 } }
      layers { name: "relu" type: RELU bottom: "y" top: "y" }
    weights:
      fc: [{shape: [2, 3], integers: [-4, 4], seed: 1}, [1, -2]]
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    expect:
      blobs: {y: [[0, 0], [19, 11]]}
    recorded: [caffe-1.0]

  - id: layers/phases/train-layer
    why: A layer for the TRAIN phase does not run.
    clauses: [LAY-ORDER]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "y" power_param { shift: 1 } }
      layer { name: "train_only" type: "Power" bottom: "y" top: "y"
              include { phase: TRAIN } power_param { scale: 100 } }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    expect:
      blobs: {y: [[0, 3, -2], [5, -4, 7]]}
    recorded: [caffe-1.0]

  - id: layers/phases/one-layer-for-each
    why: Two layers make the same top, and the phase chooses.
    clauses: [LAY-ORDER]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "test" type: "Power" bottom: "x" top: "y"
              exclude { phase: TRAIN } power_param { scale: 2 } }
      layer { name: "train" type: "Power" bottom: "x" top: "y"
              exclude { phase: TEST } power_param { scale: 3 } }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    expect:
      blobs: {y: [[-2, 4, -6], [8, -10, 12]]}
    recorded: [caffe-1.0]

  - id: layers/phases/train-phase
    why: In the TRAIN phase it is the TEST layer that does not run.
    clauses: [LAY-ORDER]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "y" power_param { shift: 1 } }
      layer { name: "test_only" type: "Power" bottom: "y" top: "y"
              include { phase: TEST } power_param { scale: 100 } }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    phase: TRAIN
    expect:
      blobs: {y: [[0, 3, -2], [5, -4, 7]]}
    recorded: [caffe-1.0]

  - id: layers/phases/stage-and-level
    why: Stages and the level choose layers too.
    clauses: [LAY-ORDER]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "y" power_param { shift: 1 } }
      layer { name: "staged" type: "Power" bottom: "y" top: "y"
              include { stage: "deploy" } power_param { scale: 2 } }
      layer { name: "high" type: "Power" bottom: "y" top: "y"
              include { min_level: 2 } power_param { scale: 3 } }
      layer { name: "low" type: "Power" bottom: "y" top: "y"
              include { max_level: 1 } power_param { scale: 5 } }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    stages: [deploy]
    level: 2
    expect:
      blobs: {y: [[0, 18, -12], [30, -24, 42]]}
    recorded: [caffe-1.0]

  - id: layers/sharing/in-place-chain
    why: A blob's answer is its last value, and the layers run in order.
    clauses: [LAY-ORDER]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "y" power_param { shift: 1 } }
      layer { name: "relu" type: "ReLU" bottom: "y" top: "y" }
      layer { name: "last" type: "Power" bottom: "y" top: "y" power_param { scale: -2 } }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    expect:
      blobs: {y: [[-0.0, -6, -0.0], [-10, -0.0, -14]]}
    recorded: [caffe-1.0]

  - id: layers/sharing/in-place-on-the-input
    why: An input that is changed in place is answered as changed.
    clauses: [LAY-ORDER]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "relu" type: "ReLU" bottom: "x" top: "x" }
      layer { name: "power" type: "Power" bottom: "x" top: "y" power_param { shift: 1 } }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    outputs: [x, y]
    expect:
      blobs: {x: [[0, 2, 0], [4, 0, 6]], y: [[1, 3, 1], [5, 1, 7]]}
    recorded: [caffe-1.0]

  - id: layers/sharing/reshape
    why: A ReLU in place behind a Reshape rectifies the blob before it too.
    clauses: [LAY-SHARING]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "reshape" type: "Reshape" bottom: "a" top: "y"
              reshape_param { shape { dim: 3 dim: 2 } } }
      layer { name: "relu" type: "ReLU" bottom: "y" top: "y" }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    expect:
      blobs: {a: [[0, 4, 0], [8, 0, 12]], y: [[0, 4], [0, 8], [0, 12]]}
    recorded: [caffe-1.0]

  - id: layers/sharing/flatten
    why: A ReLU in place behind a Flatten rectifies the blob before it too.
    clauses: [LAY-SHARING]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "flatten" type: "Flatten" bottom: "a" top: "y" flatten_param { axis: 0 } }
      layer { name: "relu" type: "ReLU" bottom: "y" top: "y" }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    expect:
      blobs: {a: [[0, 4, 0], [8, 0, 12]], y: [0, 4, 0, 8, 0, 12]}
    recorded: [caffe-1.0]

  - id: layers/sharing/single-concat
    why: A Concat of one bottom shares its memory.
    clauses: [LAY-SHARING]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "concat" type: "Concat" bottom: "a" top: "y" }
      layer { name: "relu" type: "ReLU" bottom: "y" top: "y" }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    expect:
      blobs: {a: [[0, 4, 0], [8, 0, 12]], y: [[0, 4, 0], [8, 0, 12]]}
    recorded: [caffe-1.0]

  - id: layers/sharing/single-slice
    why: A Slice into one top shares its memory.
    clauses: [LAY-SHARING]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "slice" type: "Slice" bottom: "a" top: "y" }
      layer { name: "relu" type: "ReLU" bottom: "y" top: "y" }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    expect:
      blobs: {a: [[0, 4, 0], [8, 0, 12]], y: [[0, 4, 0], [8, 0, 12]]}
    recorded: [caffe-1.0]

  - id: layers/sharing/dropout-copies
    why: Dropout copies, so the blob before it is safe.
    clauses: [LAY-SHARING]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "dropout" type: "Dropout" bottom: "a" top: "y" }
      layer { name: "relu" type: "ReLU" bottom: "y" top: "y" }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    expect:
      blobs: {a: [[-2, 4, -6], [8, -10, 12]], y: [[0, 4, 0], [8, 0, 12]]}
    recorded: [caffe-1.0]

  - id: layers/sharing/slices-are-copies
    why: A Slice into two tops copies, even along the first axis.
    clauses: [LAY-SHARING]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "slice" type: "Slice" bottom: "a" top: "y" top: "z"
              slice_param { axis: 0 slice_point: 1 } }
      layer { name: "relu" type: "ReLU" bottom: "y" top: "y" }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    expect:
      blobs: {a: [[-2, 4, -6], [8, -10, 12]], y: [[0, 4, 0]], z: [[8, -10, 12]]}
    recorded: [caffe-1.0]

  - id: layers/sharing/split
    why: A ReLU in place on one top of a Split reaches the reader of the other.
    clauses: [LAY-SHARING]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "split" type: "Split" bottom: "x" top: "a" top: "b" }
      layer { name: "relu" type: "ReLU" bottom: "a" top: "a" }
      layer { name: "power" type: "Power" bottom: "b" top: "y" power_param { shift: 10 } }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    outputs: [a, b, y]
    expect:
      blobs: {a: [[0, 2, 0], [4, 0, 6]], b: [[0, 2, 0], [4, 0, 6]], y: [[10, 12, 10], [14, 10, 16]]}
    recorded: [caffe-1.0]

  - id: layers/sharing/split-reaches-back
    why: A ReLU in place on a top of a Split changes the Split's bottom too.
    clauses: [LAY-SHARING]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 }
      layer { name: "double" type: "Power" bottom: "x" top: "p" power_param { scale: 2 } }
      layer { name: "split" type: "Split" bottom: "p" top: "a" top: "b" }
      layer { name: "relu" type: "ReLU" bottom: "a" top: "a" }
    inputs:
      x: [[-1, 2], [3, -4]]
    outputs: [p]
    expect:
      blobs: {p: [[0, 4], [6, 0]]}
    recorded: [caffe-1.0]

  - id: layers/sharing/inserted-split
    why: A reader before the ReLU sees the old values, and one after it the new.
    clauses: [LAY-SHARING]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "before" power_param { shift: 10 } }
      layer { name: "flatten" type: "Flatten" bottom: "x" top: "flat" }
      layer { name: "relu" type: "ReLU" bottom: "flat" top: "flat" }
      layer { name: "after" type: "Power" bottom: "x" top: "after" power_param { shift: 10 } }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    outputs: [before, after]
    expect:
      blobs: {before: [[9, 12, 7], [14, 5, 16]], after: [[10, 12, 10], [14, 10, 16]]}
    recorded: [caffe-1.0]

  - id: layers/sharing/hinge-loss-leaves-its-bottom
    why: HingeLoss works in its bottom's gradient, so the scores stay as they were.
    clauses: [LAY-SHARING, LAY-HINGE-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      input: "label" input_shape { dim: 2 }
      layer { name: "power" type: "Power" bottom: "x" top: "scores" power_param { scale: 0.5 } }
      layer { name: "loss" type: "HingeLoss" bottom: "scores" bottom: "label" top: "loss" }
      layer { name: "after" type: "Power" bottom: "scores" top: "y" power_param { shift: 1 } }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
      label: [0, 2]
    expect:
      blobs:
        scores: [[-0.5, 1, -1.5], [2, -2.5, 3]]
        loss: 3.25
        y: [[0.5, 2, -0.5], [3, -1.5, 4]]
    recorded: [caffe-1.0]

  - id: layers/in-place/eltwise-sum
    why: The top is cleared before the sum, so only the second bottom is left.
    clauses: [LAY-IN-PLACE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      input: "other" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "y" power_param { scale: 2 } }
      layer { name: "eltwise" type: "Eltwise" bottom: "y" bottom: "other" top: "y" }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
      other: [[1, 1, 2], [2, 3, 3]]
    expect:
      blobs: {y: [[1, 1, 2], [2, 3, 3]]}
    recorded: [caffe-1.0]

  - id: layers/in-place/eltwise-max
    why: The top is filled with -FLT_MAX first, so the second bottom always wins.
    clauses: [LAY-IN-PLACE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      input: "other" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "y" power_param { scale: 2 } }
      layer { name: "eltwise" type: "Eltwise" bottom: "y" bottom: "other" top: "y"
              eltwise_param { operation: MAX } }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
      other: [[1, 1, 2], [2, 3, 3]]
    expect:
      blobs: {y: [[1, 1, 2], [2, 3, 3]]}
    recorded: [caffe-1.0]

  - id: layers/in-place/eltwise-product
    why: PROD clears nothing, and works in place.
    clauses: [LAY-IN-PLACE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      input: "other" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "y" power_param { scale: 2 } }
      layer { name: "eltwise" type: "Eltwise" bottom: "y" bottom: "other" top: "y"
              eltwise_param { operation: PROD } }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
      other: [[1, 1, 2], [2, 3, 3]]
    expect:
      blobs: {y: [[-2, 4, -12], [16, -30, 36]]}
    recorded: [caffe-1.0]

  - id: layers/in-place/lrn
    why: The factor is multiplied by itself, not by the input.
    clauses: [LAY-IN-PLACE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 dim: 1 dim: 2 }
      layer { name: "power" type: "Power" bottom: "x" top: "y" power_param { scale: 2 } }
      layer { name: "lrn" type: "LRN" bottom: "y" top: "y" lrn_param { local_size: 3 } }
    inputs:
      x: {shape: [1, 3, 1, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [1, 3, 1, 2]
          values: [0.07109063, 0.27674443, 0.06989491, 0.13345674, 0.07161067, 0.24696182]
    recorded: [caffe-1.0]

  - id: layers/in-place/pooling
    why: The average is taken over the cleared top.
    clauses: [LAY-IN-PLACE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 2 dim: 2 }
      layer { name: "power" type: "Power" bottom: "x" top: "y" power_param { scale: 2 } }
      layer { name: "pool" type: "Pooling" bottom: "y" top: "y"
              pooling_param { pool: AVE kernel_size: 3 pad: 1 } }
    inputs:
      x: {shape: [1, 1, 2, 2], ramp: [1, 1]}
    expect:
      blobs: {y: [[[[0, 0], [0, 0]]]]}
    recorded: [caffe-1.0]

  - id: layers/in-place/convolution
    why: A 3 x 3 convolution that keeps its shape reads a copy, and is right in place.
    clauses: [LAY-IN-PLACE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 1 dim: 2 dim: 2 }
      layer { name: "power" type: "Power" bottom: "x" top: "y" power_param { scale: 2 } }
      layer { name: "conv" type: "Convolution" bottom: "y" top: "y"
              convolution_param { num_output: 1 kernel_size: 3 pad: 1 } }
    weights:
      conv: [{shape: [1, 1, 3, 3], integers: [-4, 4], seed: 1}, [1]]
    inputs:
      x: {shape: [2, 1, 2, 2], ramp: [1, 1]}
    expect:
      blobs: {y: [[[[-9, 13], [31, -3]]], [[[-17, 21], [87, 5]]]]}
    recorded: [caffe-1.0]

  - id: layers/in-place/softmax
    why: Softmax gives the same values in place.
    clauses: [LAY-IN-PLACE, LAY-SOFTMAX]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "y" power_param { scale: 0.5 } }
      layer { name: "softmax" type: "Softmax" bottom: "y" top: "y" }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    expect:
      blobs: {y: [[0.17095277, 0.76615715, 0.06289001], [0.26814032, 0.0029787698, 0.7288809]]}
    recorded: [caffe-1.0]

  - id: layers/weights/by-name
    why: Weights are matched by name, and those of a missing layer are ignored.
    clauses: [LAY-WEIGHTS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "first" type: "InnerProduct" bottom: "x" top: "a"
              inner_product_param { num_output: 3 } }
      layer { name: "second" type: "InnerProduct" bottom: "a" top: "y"
              inner_product_param { num_output: 3 } }
    weights:
      second:
        - {shape: [3, 3], integers: [-4, 4], seed: 1}
        - {shape: [3], integers: [-4, 4], seed: 2}
      absent:
        - {shape: [3, 3], integers: [-4, 4], seed: 3}
        - {shape: [3], integers: [-4, 4], seed: 4}
      first: [{shape: [3, 3], integers: [-4, 4], seed: 5}, {shape: [3], integers: [-4, 4], seed: 6}]
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    expect:
      blobs: {a: [[13, 1, -5], [-24, -7, 6]], y: [[-4, -22, 50], [-13, 45, -83]]}
    recorded: [caffe-1.0]

  - id: layers/weights/shared
    why: The second layer has no weights of its own, and uses the first one's.
    clauses: [LAY-WEIGHTS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "first" type: "InnerProduct" bottom: "x" top: "a"
              param { name: "w" } inner_product_param { num_output: 3 bias_term: false } }
      layer { name: "second" type: "InnerProduct" bottom: "a" top: "y"
              param { name: "w" } inner_product_param { num_output: 3 bias_term: false } }
    weights:
      first: [{shape: [3, 3], integers: [-4, 4], seed: 1}]
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    expect:
      blobs: {a: [[-9, -7, 3], [18, 13, 0]], y: [[-11, 22, -33], [44, -31, 54]]}
    recorded: [caffe-1.0]

  - id: layers/weights/shared-from-the-second
    why: Weights for the second layer reach the first, which owns the memory.
    clauses: [LAY-WEIGHTS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "first" type: "InnerProduct" bottom: "x" top: "a"
              param { name: "w" } inner_product_param { num_output: 3 bias_term: false } }
      layer { name: "second" type: "InnerProduct" bottom: "a" top: "y"
              param { name: "w" } inner_product_param { num_output: 3 bias_term: false } }
    weights:
      second: [{shape: [3, 3], integers: [-4, 4], seed: 1}]
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    expect:
      blobs: {a: [[-9, -7, 3], [18, 13, 0]], y: [[-11, 22, -33], [44, -31, 54]]}
    recorded: [caffe-1.0]

  - id: layers/weights/shared-in-another-shape
    why: A PERMISSIVE share reads the same values in its own shape, without transposing.
    clauses: [LAY-WEIGHTS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "first" type: "InnerProduct" bottom: "x" top: "a"
              param { name: "w" } inner_product_param { num_output: 2 bias_term: false } }
      layer { name: "second" type: "InnerProduct" bottom: "a" top: "y"
              param { name: "w" share_mode: PERMISSIVE } inner_product_param { num_output: 3
              bias_term: false } }
    weights:
      first: [{shape: [2, 3], ramp: [1, 1]}]
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    expect:
      blobs: {a: [[-6, -12], [12, 27]], y: [[-30, -66, -102], [66, 144, 222]]}
    recorded: [caffe-1.0]

  - id: layers/weights/inline
    why: Values that are written in the layer replace its filler.
    clauses: [LAY-WEIGHTS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "scale" type: "Scale" bottom: "x" top: "y"
              blobs { shape { dim: 3 } data: 2 data: 3 data: -1 } scale_param { filler { value: 7 }
              } }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    expect:
      blobs: {y: [[-2, 6, 3], [8, -15, -6]]}
    recorded: [caffe-1.0]

  - id: layers/weights/inline-replaced
    why: Weights replace the values that are written in the layer.
    clauses: [LAY-WEIGHTS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "scale" type: "Scale" bottom: "x" top: "y"
              blobs { shape { dim: 3 } data: 2 data: 3 data: -1 } }
    weights:
      scale: [[10, 20, 30]]
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    expect:
      blobs: {y: [[-10, 40, -90], [40, -100, 180]]}
    recorded: [caffe-1.0]

  - id: layers/fillers/constant
    why: A layer that the weights leave out keeps its constants.
    clauses: [LAY-FILLERS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "fc" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 2 weight_filler { type: "constant" value: 0.5 }
              bias_filler { value: -1 } } }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    expect:
      blobs: {y: [[-2, -2], [1.5, 1.5]]}
    recorded: [caffe-1.0]

  - id: layers/fillers/defaults
    why: With no filler, a scale is 1, a slope 0.25, and weights and biases 0.
    clauses: [LAY-FILLERS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "scale" type: "Scale" bottom: "x" top: "scaled"
              scale_param { bias_term: true } }
      layer { name: "prelu" type: "PReLU" bottom: "x" top: "leaky" }
      layer { name: "fc" type: "InnerProduct" bottom: "x" top: "zero"
              inner_product_param { num_output: 2 } }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    expect:
      blobs:
        scaled: [[-1, 2, -3], [4, -5, 6]]
        leaky: [[-0.25, 2, -0.75], [4, -1.25, 6]]
        zero: [[0, 0], [0, 0]]
    recorded: [caffe-1.0]

  - id: layers/fillers/bilinear
    why: The usual upsampling by 2, which is often left out of the weights.
    clauses: [LAY-FILLERS, LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 2 dim: 2 }
      layer { name: "deconv" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 4 stride: 2 pad: 1 bias_term: false
              weight_filler { type: "bilinear" } } }
    inputs:
      x: [[[[16, 32], [48, -64]]]]
    expect:
      blobs:
        y:
          shape: [1, 1, 4, 4]
          values: [9, 15, 21, 18, 18, 20, 12, 6, 30, 20, -20, -30, 27, 15, -27, -36]
    recorded: [caffe-1.0]

  - id: layers/fillers/bilinear-odd
    why: A kernel of 3 is off centre before master.
    clauses: [LAY-FILLERS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 1 }
      layer { name: "deconv" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 3 bias_term: false weight_filler {
              type: "bilinear" } } }
    inputs:
      x: [[[[16]]]]
    expect:
      caffe-1.0:
        blobs:
          y: [[[[1, 3, 3], [3, 9, 9], [3, 9, 9]]]]
      caffe-master:
        blobs:
          y: [[[[4, 8, 4], [8, 16, 8], [4, 8, 4]]]]
    recorded: [caffe-1.0]

  - id: layers/fillers/dummy-data
    why: Constant DummyData needs no input, and each top has its own filler.
    clauses: [LAY-FILLERS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "dummydata" type: "DummyData" top: "a" top: "b"
              dummy_data_param { shape { dim: 2 dim: 3 } data_filler { value: 2 } data_filler {
              value: -0.5 } } }
      layer { name: "eltwise" type: "Eltwise" bottom: "x" bottom: "a" bottom: "b" top: "y"
              eltwise_param { operation: PROD } }
    inputs:
      x: [[-1, 2, -3], [4, -5, 6]]
    expect:
      blobs:
        a: [[2, 2, 2], [2, 2, 2]]
        b: [[-0.5, -0.5, -0.5], [-0.5, -0.5, -0.5]]
        y: [[1, -2, 3], [-4, 5, -6]]
    recorded: [caffe-1.0]
