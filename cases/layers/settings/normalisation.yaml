# Each subject has a baseline, and cases that differ from the baseline in one respect.
format: 1
suite: layers
tags: [one-setting]
cases:
  - id: layers/lrn/baseline
    why: LRN between two layers, as the baseline for its settings.
    clauses: [LAY-LRN-ACROSS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "LRN" bottom: "a" top: "b"
              lrn_param { local_size: 5 alpha: 0.5 beta: 0.6 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 4, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 4, 1, 2]
          values: [1.3096726, 2.3599155, 2.8147383, 0.6924782, 0.7852561, 2.4529948, 2.461265,
            1.1467185]
    recorded: [caffe-1.0]

  - id: layers/lrn/only-k
    why: >-
      LRN with `k: 2`, and otherwise as its baseline.
    clauses: [LAY-LRN-ACROSS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "LRN" bottom: "a" top: "b"
              lrn_param { local_size: 5 alpha: 0.5 beta: 0.6 k: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 4, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 4, 1, 2]
          values: [1.2525012, 2.0491714, 2.5533452, 0.7626557, 0.81618756, 2.1214166,
            2.2493382, 1.1073833]
    recorded: [caffe-1.0]

  - id: layers/lrn/only-k-one
    why: >-
      LRN with `k: 1`, and otherwise as its baseline.
    clauses: [LAY-LRN-ACROSS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "LRN" bottom: "a" top: "b"
              lrn_param { local_size: 5 alpha: 0.5 beta: 0.6 k: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 4, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 4, 1, 2]
          values: [1.3096726, 2.3599155, 2.8147383, 0.6924782, 0.7852561, 2.4529948, 2.461265,
            1.1467185]
    recorded: [caffe-1.0]

  - id: layers/lrn/only-default-alpha
    why: LRN with no `alpha`, and otherwise as its baseline.
    clauses: [LAY-LRN-ACROSS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "LRN" bottom: "a" top: "b" lrn_param { local_size: 5 beta: 0.6 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 4, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 4, 1, 2]
          values: [1.2340323, 2.084081, 2.3180118, 0.7549537, 0.8440354, 2.1578074, 2.0622272,
            1.1243377]
    recorded: [caffe-1.0]

  - id: layers/lrn/only-alpha-one
    why: >-
      LRN with `alpha: 1`, and otherwise as its baseline.
    clauses: [LAY-LRN-ACROSS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "LRN" bottom: "a" top: "b"
              lrn_param { local_size: 5 alpha: 1 beta: 0.6 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 4, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 4, 1, 2]
          values: [1.2340323, 2.084081, 2.3180118, 0.7549537, 0.8440354, 2.1578074, 2.0622272,
            1.1243377]
    recorded: [caffe-1.0]

  - id: layers/lrn/only-default-beta
    why: LRN with no `beta`, and otherwise as its baseline.
    clauses: [LAY-LRN-ACROSS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "LRN" bottom: "a" top: "b"
              lrn_param { local_size: 5 alpha: 0.5 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 4, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 4, 1, 2]
          values: [1.270427, 2.2401667, 2.5117817, 0.7196348, 0.8211059, 2.3246841, 2.2188578,
            1.1385431]
    recorded: [caffe-1.0]

  - id: layers/lrn/only-default-size
    why: LRN with no `local_size`, and otherwise as its baseline.
    clauses: [LAY-LRN-ACROSS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "LRN" bottom: "a" top: "b" lrn_param { alpha: 0.5 beta: 0.6 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 4, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 4, 1, 2]
          values: [1.3096726, 2.3599155, 2.8147383, 0.6924782, 0.7852561, 2.4529948, 2.461265,
            1.1467185]
    recorded: [caffe-1.0]

  - id: layers/lrn/only-size
    why: >-
      LRN with `local_size: 3`, and otherwise as its baseline.
    clauses: [LAY-LRN-ACROSS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "LRN" bottom: "a" top: "b"
              lrn_param { local_size: 3 alpha: 0.5 beta: 0.6 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 4, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 4, 1, 2]
          values: [1.2549099, 2.441652, 2.793368, 0.73771286, 0.8285528, 2.4901118, 2.7207036,
            1.1322279]
    recorded: [caffe-1.0]

  - id: layers/lrn/only-within-in-place
    why: LRN within a channel and in place, and otherwise as its baseline.
    clauses: [LAY-LRN-WITHIN]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "LRN" bottom: "a" top: "a"
              lrn_param { local_size: 5 alpha: 0.5 beta: 0.6 norm_region: WITHIN_CHANNEL } }
      layer { name: "after" type: "Power" bottom: "a" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 4, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 4, 1, 2]
          values: [1.507619, 2.8744073, 4.237275, 0.6175723, 0.5771548, 2.9944925, 3.7293208,
            1.1668423]
    recorded: [caffe-1.0]

  - id: layers/lrn/only-within
    why: >-
      LRN with `norm_region: WITHIN_CHANNEL`, and otherwise as its baseline.
    clauses: [LAY-LRN-WITHIN]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "LRN" bottom: "a" top: "b"
              lrn_param { local_size: 5 alpha: 0.5 beta: 0.6 norm_region: WITHIN_CHANNEL } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 4, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 4, 1, 2]
          values: [1.507619, 2.8744073, 4.237275, 0.6175723, 0.5771548, 2.9944925, 3.7293208,
            1.1668423]
    recorded: [caffe-1.0]

  - id: layers/lrn/only-batch
    why: LRN on a batch of two, and otherwise as its baseline.
    clauses: [LAY-LRN-ACROSS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 4 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "LRN" bottom: "a" top: "b"
              lrn_param { local_size: 5 alpha: 0.5 beta: 0.6 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [2, 4, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 4, 1, 2]
          values: [1.3096726, 2.3599155, 2.8147383, 0.6924782, 0.7852561, 2.4529948, 2.461265,
            1.1467185, -0.42292655, 2.7543035, 0.37130117, 1.5064373, 0.7044531, 1.1444988,
            0.5156801, -0.88058543]
    recorded: [caffe-1.0]

  - id: layers/batch-norm/baseline
    why: BatchNorm between two layers, as the baseline for its settings.
    clauses: [LAY-BATCHNORM]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "BatchNorm" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [0.5, 2], seed: 6}
        - {shape: [1], uniform: [0.5, 2], seed: 7}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.6084983, 2.7854629, 4.2645206, 0.80597824, 0.12255341, 2.577507,
            3.4593456, 0.7297047]
    recorded: [caffe-1.0]

  - id: layers/batch-norm/only-eps
    why: >-
      BatchNorm with `eps: 0.5`, and otherwise as its baseline.
    clauses: [LAY-BATCHNORM]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "BatchNorm" bottom: "a" top: "b" batch_norm_param { eps: 0.5 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [0.5, 2], seed: 6}
        - {shape: [1], uniform: [0.5, 2], seed: 7}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5262666, 2.5441773, 3.823357, 0.83219814, 0.27475387, 2.3038752,
            3.0327516, 0.77658963]
    recorded: [caffe-1.0]

  - id: layers/batch-norm/only-global-stats
    why: >-
      BatchNorm with `use_global_stats: true`, and otherwise as its baseline.
    clauses: [LAY-BATCHNORM]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "BatchNorm" bottom: "a" top: "b"
              batch_norm_param { use_global_stats: true } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [0.5, 2], seed: 6}
        - {shape: [1], uniform: [0.5, 2], seed: 7}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.6084983, 2.7854629, 4.2645206, 0.80597824, 0.12255341, 2.577507,
            3.4593456, 0.7297047]
    recorded: [caffe-1.0]

  - id: layers/batch-norm/only-batch-stats-eps
    why: >-
      BatchNorm with `use_global_stats: false` and `eps: 0.5`, and otherwise as its baseline.
    clauses: [LAY-BATCHNORM-BATCH]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "BatchNorm" bottom: "a" top: "b"
              batch_norm_param { use_global_stats: false eps: 0.5 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [0.5, 2], seed: 6}
        - {shape: [1], uniform: [0.5, 2], seed: 7}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.46876538, 1.2940432, 2.3311467, -0.09395528, -0.057807446, 1.565515,
            2.1486254, 0.3436674]
    recorded: [caffe-1.0]

  - id: layers/batch-norm/only-batch-stats
    why: >-
      BatchNorm with `use_global_stats: false`, and otherwise as its baseline.
    clauses: [LAY-BATCHNORM-BATCH]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "BatchNorm" bottom: "a" top: "b"
              batch_norm_param { use_global_stats: false } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [0.5, 2], seed: 6}
        - {shape: [1], uniform: [0.5, 2], seed: 7}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.41841406, 1.3219131, 2.457315, -0.1976422, -0.18472266, 1.6333652,
            2.2864366, 0.264921]
    recorded: [caffe-1.0]

  - id: layers/batch-norm/only-in-place
    why: BatchNorm in place, and otherwise as its baseline.
    clauses: [LAY-BATCHNORM]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "BatchNorm" bottom: "a" top: "a" }
      layer { name: "after" type: "Power" bottom: "a" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [0.5, 2], seed: 6}
        - {shape: [1], uniform: [0.5, 2], seed: 7}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.6084983, 2.7854629, 4.2645206, 0.80597824, 0.12255341, 2.577507,
            3.4593456, 0.7297047]
    recorded: [caffe-1.0]

  - id: layers/batch-norm/only-two-axes
    why: BatchNorm on two axes, and otherwise as its baseline.
    clauses: [LAY-BATCHNORM]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "BatchNorm" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [4], uniform: [-1, 1], seed: 5}
        - {shape: [4], uniform: [0.5, 2], seed: 6}
        - {shape: [1], uniform: [0.5, 2], seed: 7}
    inputs: {x: {shape: [2, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          - [1.6084983, 2.445659, 6.8044, 1.376869]
          - [0.8053575, 2.577507, 5.783746, 2.185135]
    recorded: [caffe-1.0]

  - id: layers/mvn/baseline
    why: MVN between two layers, as the baseline for its settings.
    clauses: [LAY-MVN]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "MVN" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.41841292, 1.3219137, 2.4573178, -0.19764447, -0.18472564, 1.6333668,
            2.28644, 0.2649191]
    recorded: [caffe-1.0]

  - id: layers/mvn/only-eps
    why: >-
      MVN with `eps: 0.5`, and otherwise as its baseline.
    clauses: [LAY-MVN]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "MVN" bottom: "a" top: "b" mvn_param { eps: 0.5 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.5577556, 1.2447863, 2.1081586, 0.08929956, 0.12670994, 1.4668701,
            1.9482661, 0.45815402]
    recorded: [caffe-1.0]

  - id: layers/mvn/only-across-channels
    why: >-
      MVN with `across_channels: true`, and otherwise as its baseline.
    clauses: [LAY-MVN]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "MVN" bottom: "a" top: "b" mvn_param { across_channels: true } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.4655686, 1.4200515, 2.6195233, -0.18525124, -0.18575454, 1.5111891,
            2.1207447, 0.23392808]
    recorded: [caffe-1.0]

  - id: layers/mvn/only-last-three-axes
    why: MVN as the last layer, on three axes, and otherwise as its baseline.
    clauses: [LAY-MVN]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "MVN" bottom: "a" top: "y" }
    inputs: {x: {shape: [1, 2, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 3, 1]
          values: [-1.1757787, -0.092668094, 1.2684467, -0.7067921, -0.7074214, 1.4142135]
    recorded: [caffe-1.0]

  - id: layers/mvn/only-normalize-variance
    why: >-
      MVN with `normalize_variance: false`, and otherwise as its baseline.
    clauses: [LAY-MVN]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "MVN" bottom: "a" top: "b"
              mvn_param { normalize_variance: false } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.07708198, 1.5108435, 3.3126116, -0.9005369, -0.6610322, 1.8880053,
            2.8036397, -0.030612469]
    recorded: [caffe-1.0]

  - id: layers/mvn/only-batch
    why: MVN on a batch of two, and otherwise as its baseline.
    clauses: [LAY-MVN]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "MVN" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [2, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 2]
          values: [0.41841292, 1.3219137, 2.4573178, -0.19764447, -0.18472564, 1.6333668,
            2.28644, 0.2649191, -0.21953118, 2.3996673, 0.39154458, 1.4283195, 1.4217703,
            1.9688153, 1.2836459, -0.6742315]
    recorded: [caffe-1.0]

  - id: layers/mvn/only-last
    why: MVN as the last layer, and otherwise as its baseline.
    clauses: [LAY-MVN]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "MVN" bottom: "a" top: "y" }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [-0.5815871, 0.32191372, 1.457318, -1.1976445, -1.1847256, 0.63336676,
            1.2864399, -0.7350809]
    recorded: [caffe-1.0]

  - id: layers/mvn/only-alone
    why: MVN as the only layer, and otherwise as its baseline.
    clauses: [LAY-MVN]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "layer" type: "MVN" bottom: "x" top: "y" }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [-0.5815871, 0.32191372, 1.457318, -1.1976445, -1.1847256, 0.63336676,
            1.2864399, -0.7350809]
    recorded: [caffe-1.0]

  - id: layers/softmax/baseline
    why: Softmax between two layers, as the baseline for its settings.
    clauses: [LAY-SOFTMAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Softmax" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.7267857, 1.4658282, 1.6790115, 1.3475869, 1.2732143, 1.5341719, 1.3209885,
            1.6524132]
    recorded: [caffe-1.0]

  - id: layers/softmax/only-axis-0
    why: >-
      Softmax with `axis: 0`, and otherwise as its baseline.
    clauses: [LAY-SOFTMAX]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Softmax" bottom: "a" top: "b" softmax_param { axis: 0 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [2, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 2]
          values: [1.9045144, 1.4047483, 1.9893857, 1.2161087, 1.4786665, 1.8655908, 1.9715589,
            1.9452286, 1.0954856, 1.5952517, 1.0106143, 1.7838914, 1.5213335, 1.1344092,
            1.0284411, 1.0547714]
    recorded: [caffe-1.0]

  - id: layers/softmax/only-axis-2
    why: >-
      Softmax with `axis: 2`, and otherwise as its baseline.
    clauses: [LAY-SOFTMAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Softmax" bottom: "a" top: "b" softmax_param { axis: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.0378504, 1.917691, 1.9621496, 1.082309, 1.0303344, 1.8719842, 1.9696658,
            1.1280158]
    recorded: [caffe-1.0]

  - id: layers/softmax/only-axis-3
    why: >-
      Softmax with `axis: 3`, and otherwise as its baseline.
    clauses: [LAY-SOFTMAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Softmax" bottom: "a" top: "b" softmax_param { axis: 3 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.1925132, 1.8074868, 1.9854162, 1.0145838, 1.0724912, 1.9275088, 1.944499,
            1.0555011]
    recorded: [caffe-1.0]

  - id: layers/softmax/only-negative-axis
    why: >-
      Softmax with `axis: -1`, and otherwise as its baseline.
    clauses: [LAY-SOFTMAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Softmax" bottom: "a" top: "b" softmax_param { axis: -1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.1925132, 1.8074868, 1.9854162, 1.0145838, 1.0724912, 1.9275088, 1.944499,
            1.0555011]
    recorded: [caffe-1.0]

  - id: layers/softmax/only-one-pixel
    why: Softmax on a single pixel, and otherwise as its baseline.
    clauses: [LAY-SOFTMAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 1 dim: 1 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Softmax" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 4, 1, 1], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[1.0322679]], [[1.1353463]], [[1.8202462]], [[1.0121394]]]]}
    recorded: [caffe-1.0]

  - id: layers/softmax/only-last-of-three
    why: Softmax on the last of three axes, and otherwise as its baseline.
    clauses: [LAY-SOFTMAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Softmax" bottom: "a" top: "b" softmax_param { axis: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 3, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 3, 2]
          values: [1.1925132, 1.8074868, 1.9854162, 1.0145838, 1.0724912, 1.9275088]
    recorded: [caffe-1.0]

  - id: layers/softmax/only-last
    why: Softmax as the last layer, and otherwise as its baseline.
    clauses: [LAY-SOFTMAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Softmax" bottom: "a" top: "y" }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.72678566, 0.46582812, 0.67901146, 0.3475868, 0.27321434, 0.53417194,
            0.32098854, 0.65241325]
    recorded: [caffe-1.0]

  - id: layers/softmax/only-two-axes
    why: Softmax on two axes, and otherwise as its baseline.
    clauses: [LAY-SOFTMAX]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Softmax" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [2, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          - [1.0322679, 1.1353463, 1.8202462, 1.0121394]
          - [1.0209911, 1.2685771, 1.6710021, 1.0394298]
    recorded: [caffe-1.0]

  - id: layers/scale/baseline
    why: Scale between two layers, as the baseline for its settings.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Scale" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2], uniform: [-1, 1], seed: 5}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.8794097, 0.55471444, 0.14667898, 1.100805, 0.77500147, 2.0612817,
            2.5233235, 1.0931202]
    recorded: [caffe-1.0]

  - id: layers/scale/only-axis-0
    why: >-
      Scale with `axis: 0`, and otherwise as its baseline.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Scale" bottom: "a" top: "b" scale_param { axis: 0 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2], uniform: [-1, 1], seed: 5}
    inputs: {x: {shape: [2, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 2]
          values: [0.8794097, 0.55471444, 0.14667898, 1.100805, 1.1009762, 0.52371126,
            0.31635308, 0.9582089, 0.1341173, 2.1868386, 0.6130303, 1.4255728, 0.8180883,
            1.1214262, 0.7414979, -0.34415066]
    recorded: [caffe-1.0]

  - id: layers/scale/only-axis-2
    why: >-
      Scale with `axis: 2`, and otherwise as its baseline.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Scale" bottom: "a" top: "b" scale_param { axis: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2], uniform: [-1, 1], seed: 5}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.8794097, 0.55471444, 2.9013968, 0.775383, 1.1009762, 0.52371126,
            2.5233235, 1.0931202]
    recorded: [caffe-1.0]

  - id: layers/scale/only-negative-axis
    why: >-
      Scale with `axis: -3`, and otherwise as its baseline.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Scale" bottom: "a" top: "b" scale_param { axis: -3 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2], uniform: [-1, 1], seed: 5}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.8794097, 0.55471444, 0.14667898, 1.100805, 0.77500147, 2.0612817,
            2.5233235, 1.0931202]
    recorded: [caffe-1.0]

  - id: layers/scale/only-num-axes
    why: >-
      Scale with `num_axes: 2`, and otherwise as its baseline.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Scale" bottom: "a" top: "b" scale_param { num_axes: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2], uniform: [-1, 1], seed: 5}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.8794097, 0.55471444, 2.9013968, 0.775383, 1.2383605, -0.12430811,
            -1.4190199, 0.85212624]
    recorded: [caffe-1.0]

  - id: layers/scale/only-scalar
    why: >-
      Scale with `num_axes: 0`, and otherwise as its baseline.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Scale" bottom: "a" top: "b" scale_param { num_axes: 0 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [], uniform: [-1, 1], seed: 5}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.8794097, 0.55471444, 0.14667898, 1.100805, 1.1009762, 0.52371126,
            0.31635308, 0.9582089]
    recorded: [caffe-1.0]

  - id: layers/scale/only-bias-term
    why: >-
      Scale with `bias_term: true`, and otherwise as its baseline.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Scale" bottom: "a" top: "b" scale_param { bias_term: true } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.3590436, 1.0343485, 0.626313, 1.5804391, 0.6676289, 1.9539092, 2.4159513,
            0.98574764]
    recorded: [caffe-1.0]

  - id: layers/scale/only-second-bottom
    why: Scale with its factors in a second bottom, and otherwise as its baseline.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      input: "w" input_shape { dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Scale" bottom: "a" bottom: "w" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs:
      x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}
      w: {shape: [2], uniform: [-2, 2], seed: 2}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.1942314, 1.7172087, 2.3744197, 0.83763623, 0.5556342, 3.0960016,
            4.008522, 1.1839098]
    recorded: [caffe-1.0]

  - id: layers/scale/only-gate
    why: >-
      Scale with a second bottom from axis 0, as in a squeeze-and-excitation block, and otherwise as
      its baseline.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      input: "w" input_shape { dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Scale" bottom: "a" bottom: "w" top: "b" scale_param { axis: 0 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs:
      x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}
      w: {shape: [1, 2], uniform: [-2, 2], seed: 2}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.1942314, 1.7172087, 2.3744197, 0.83763623, 0.5556342, 3.0960016,
            4.008522, 1.1839098]
    recorded: [caffe-1.0]

  - id: layers/scale/only-in-place
    why: Scale in place, and otherwise as its baseline.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Scale" bottom: "a" top: "a" }
      layer { name: "after" type: "Power" bottom: "a" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2], uniform: [-1, 1], seed: 5}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.8794097, 0.55471444, 0.14667898, 1.100805, 0.77500147, 2.0612817,
            2.5233235, 1.0931202]
    recorded: [caffe-1.0]

  - id: layers/scale/only-two-axes
    why: Scale on two axes, and otherwise as its baseline.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Scale" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [4], uniform: [-1, 1], seed: 5}
    inputs: {x: {shape: [2, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          - [0.8794097, 1.9921994, -1.0143156, 1.3566891]
          - [1.1009762, 2.0612817, -0.61378956, 0.85212624]
    recorded: [caffe-1.0]

  - id: layers/bias/baseline
    why: Bias between two layers, as the baseline for its settings.
    clauses: [LAY-BIAS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Bias" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2], uniform: [-1, 1], seed: 5}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.3060286, 2.7397902, 4.5415583, 0.3284098, 1.0587317, 3.6077693, 4.5234036,
            1.6891515]
    recorded: [caffe-1.0]

  - id: layers/bias/only-axis-2
    why: >-
      Bias with `axis: 2`, and otherwise as its baseline.
    clauses: [LAY-BIAS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Bias" bottom: "a" top: "b" bias_param { axis: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2], uniform: [-1, 1], seed: 5}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.3060286, 2.7397902, 5.272636, 1.0594878, 0.3276537, 2.8766913, 4.5234036,
            1.6891515]
    recorded: [caffe-1.0]

  - id: layers/bias/only-num-axes
    why: >-
      Bias with `num_axes: 2`, and otherwise as its baseline.
    clauses: [LAY-BIAS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Bias" bottom: "a" top: "b" bias_param { num_axes: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2], uniform: [-1, 1], seed: 5}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.3060286, 2.7397902, 5.272636, 1.0594878, 0.019535959, 2.5685735,
            3.2174683, 0.38321626]
    recorded: [caffe-1.0]

  - id: layers/bias/only-second-bottom
    why: Bias with its terms in a second bottom, and otherwise as its baseline.
    clauses: [LAY-BIAS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      input: "w" input_shape { dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Bias" bottom: "a" bottom: "w" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs:
      x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}
      w: {shape: [2], uniform: [-2, 2], seed: 2}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.8972515, 3.331013, 5.132781, 0.9196327, 1.5507164, 4.099754, 5.0153885,
            2.1811361]
    recorded: [caffe-1.0]
