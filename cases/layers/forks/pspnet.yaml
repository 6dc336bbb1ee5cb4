# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: layers
tags: [extension, pspnet]
cases:
  - id: layers/pspnet/bn-plain
    why: The blobs are the slope, the bias, the mean and the variance.
    clauses: [LAY-PSPNET-BN]
    dialects: [caffe-1.0+pspnet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "bn" type: "BN" bottom: "x" top: "y" }
    weights: {bn: [[[[[2]]]], [[[[10]]]], [[[[1]]]], [[[[4]]]]]}
    inputs: {x: [[[[1, 5]]]]}
    expect:
      blobs: {y: [[[[10, 13.999995]]]]}

  - id: layers/pspnet/bn-eps
    why: PSPNet's BN adds eps under the root.
    clauses: [LAY-PSPNET-BN]
    dialects: [caffe-1.0+pspnet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "bn" type: "BN" bottom: "x" top: "y" bn_param { eps: 12 } }
    weights: {bn: [[[[[2]]]], [[[[10]]]], [[[[1]]]], [[[[4]]]]]}
    inputs: {x: [[[[1, 5]]]]}
    expect:
      blobs: {y: [[[[10, 12]]]]}

  - id: layers/pspnet/bn-train
    why: In TRAIN, PSPNet's BN uses the batch's statistics.
    clauses: [LAY-PSPNET-BN]
    dialects: [caffe-1.0+pspnet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "bn" type: "BN" bottom: "x" top: "y" bn_param { eps: 12 } }
    phase: TRAIN
    weights: {bn: [[[[[2]]]], [[[[10]]]], [[[[1]]]], [[[[4]]]]]}
    inputs: {x: [[[[1, 5]]]]}
    expect:
      blobs: {y: [[[[9, 11]]]]}

  - id: layers/pspnet/bn-frozen
    why: A frozen BN keeps its stored statistics in TRAIN.
    clauses: [LAY-PSPNET-BN]
    dialects: [caffe-1.0+pspnet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "bn" type: "BN" bottom: "x" top: "y" bn_param { eps: 12 frozen: true } }
    phase: TRAIN
    weights: {bn: [[[[[2]]]], [[[[10]]]], [[[[1]]]], [[[[4]]]]]}
    inputs: {x: [[[[1, 5]]]]}
    expect:
      blobs: {y: [[[[10, 12]]]]}

  - id: layers/pspnet/bn-recorded
    why: A generated net with BN, as the layer code behind `pspnet` computed it.
    clauses: [LAY-PSPNET-BN]
    dialects: [caffe-1.0+pspnet]
    prototxt: |
      input: "data"
      input_shape { dim: 1 dim: 5 dim: 2 dim: 2 }
      layer { name: "l0" type: "BN" bottom: "data" top: "data" param { lr_mult: 0 decay_mult: 0 }
                param { lr_mult: 0 decay_mult: 0 } param { lr_mult: 0 decay_mult: 0 } param {
                lr_mult: 0 decay_mult: 0 }
              bn_param { slope_filler { type: "constant" value: 1 } bias_filler { type: "constant"
                value: 0.001 } momentum: 0.95 } }
    weights:
      l0:
        - shape: [1, 5, 1, 1]
          values: [-0.060844928, -0.5538111, 0.24524912, -0.34867793, 0.4153038]
        - shape: [1, 5, 1, 1]
          values: [0.79276276, -0.11991817, 0.34282887, 0.41246578, 0.06104742]
        - shape: [1, 5, 1, 1]
          values: [0.45714658, -0.41867098, -0.28241423, 0.84488875, -0.1340024]
        - shape: [1, 5, 1, 1]
          values: [0.010200213, 0.55007243, 0.0096278945, 0.27368304, 1.5266678]
    inputs:
      data:
        shape: [1, 5, 2, 2]
        values: [0.40836295, -0.38698345, -0.29501992, 0.45761555, -0.073367715, 0.37883303,
          -0.49958152, -2.1551137, 1.7149225, -1.0280393, 1.602974, 0.6793954, -1.2983775,
          -0.9885113, -1.8400658, 0.31023726, -1.4182175, 1.0130858, 0.9834538, -1.6968071]
    expect:
      blobs:
        data:
          shape: [1, 5, 2, 2]
          values: [0.82213795, 1.3010584, 1.2456822, 0.79248035, -0.37775707, -0.7154166,
            -0.05950205, 1.1766882, 5.332451, -1.5198454, 5.0527883, 2.745562, 1.8409278,
            1.6344056, 2.201957, 0.7688048, -0.37060082, 0.44660485, 0.4366449, -0.4642399]
    recorded: [caffe-1.0+pspnet]
