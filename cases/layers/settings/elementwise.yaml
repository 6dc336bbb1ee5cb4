# Each subject has a baseline, and cases that differ from the baseline in one respect.
format: 1
suite: layers
tags: [one-setting]
cases:
  - id: layers/relu/baseline
    why: ReLU between two layers, as the baseline for its settings.
    clauses: [LAY-RELU]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "ReLU" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5324926, 2.9662542, 4.768022, 1, 1, 3.1031551, 4.0187893, 1.1845374]
    recorded: [caffe-1.0]

  - id: layers/relu/only-slope
    why: >-
      ReLU with `negative_slope: 0.25`, and otherwise as its baseline.
    clauses: [LAY-RELU]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "ReLU" bottom: "a" top: "b" relu_param { negative_slope: 0.25 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.8887184, 0.8885294, 3.1031551, 4.0187893,
            1.1845374]
    recorded: [caffe-1.0]

  - id: layers/relu/only-in-place
    why: ReLU in place, and otherwise as its baseline.
    clauses: [LAY-RELU]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "ReLU" bottom: "a" top: "a" }
      layer { name: "after" type: "Power" bottom: "a" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5324926, 2.9662542, 4.768022, 1, 1, 3.1031551, 4.0187893, 1.1845374]
    recorded: [caffe-1.0]

  - id: layers/relu/only-last
    why: ReLU as the last layer, and otherwise as its baseline.
    clauses: [LAY-RELU]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "ReLU" bottom: "a" top: "y" }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.5324926, 1.9662541, 3.768022, 0, 0, 2.1031551, 3.0187895, 0.18453744]
    recorded: [caffe-1.0]

  - id: layers/prelu/baseline
    why: PReLU between two layers, as the baseline for its settings.
    clauses: [LAY-PRELU]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "PReLU" bottom: "a" top: "b" }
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
          values: [1.5324926, 2.9662542, 4.768022, 1.100805, 0.77500147, 3.1031551, 4.0187893,
            1.1845374]
    recorded: [caffe-1.0]

  - id: layers/prelu/only-shared
    why: >-
      PReLU with `channel_shared: true`, and otherwise as its baseline.
    clauses: [LAY-PRELU]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "PReLU" bottom: "a" top: "b"
              prelu_param { channel_shared: true } }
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
          values: [1.5324926, 2.9662542, 4.768022, 1.100805, 1.1009762, 3.1031551, 4.0187893,
            1.1845374]
    recorded: [caffe-1.0]

  - id: layers/prelu/only-in-place
    why: PReLU in place, and otherwise as its baseline.
    clauses: [LAY-PRELU]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "PReLU" bottom: "a" top: "a" }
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
          values: [1.5324926, 2.9662542, 4.768022, 1.100805, 0.77500147, 3.1031551, 4.0187893,
            1.1845374]
    recorded: [caffe-1.0]

  - id: layers/prelu/only-two-axes
    why: PReLU on two axes, and otherwise as its baseline.
    clauses: [LAY-PRELU]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "PReLU" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [4], uniform: [-1, 1], seed: 5}
    inputs: {x: {shape: [2, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          - [1.5324926, 2.9662542, 4.768022, 1.3566891]
          - [1.1009762, 3.1031551, 4.0187893, 1.1845374]
    recorded: [caffe-1.0]

  - id: layers/elu/baseline
    why: ELU between two layers, as the baseline for its settings.
    clauses: [LAY-ELU]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "ELU" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.6407434, 0.6402591, 3.1031551, 4.0187893,
            1.1845374]
    recorded: [caffe-1.0]

  - id: layers/elu/only-alpha
    why: >-
      ELU with `alpha: 0.5`, and otherwise as its baseline.
    clauses: [LAY-ELU]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "ELU" bottom: "a" top: "b" elu_param { alpha: 0.5 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.8203717, 0.8201295, 3.1031551, 4.0187893,
            1.1845374]
    recorded: [caffe-1.0]

  - id: layers/sigmoid/baseline
    why: Sigmoid between two layers, as the baseline for its settings.
    clauses: [LAY-CURVES]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Sigmoid" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.6300642, 1.8772082, 1.9774237, 1.3905201, 1.3903402, 1.8912095, 1.9534159,
            1.5460038]
    recorded: [caffe-1.0]

  - id: layers/sigmoid/only-in-place
    why: Sigmoid in place, and otherwise as its baseline.
    clauses: [LAY-CURVES]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Sigmoid" bottom: "a" top: "a" }
      layer { name: "after" type: "Power" bottom: "a" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.6300642, 1.8772082, 1.9774237, 1.3905201, 1.3903402, 1.8912095, 1.9534159,
            1.5460038]
    recorded: [caffe-1.0]

  - id: layers/tanh/baseline
    why: TanH between two layers, as the baseline for its settings.
    clauses: [LAY-CURVES]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "TanH" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.4872841, 1.9615642, 1.9989336, 0.5821154, 0.58149153, 1.970635, 1.9952366,
            1.1824708]
    recorded: [caffe-1.0]

  - id: layers/tanh/only-in-place
    why: TanH in place, and otherwise as its baseline.
    clauses: [LAY-CURVES]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "TanH" bottom: "a" top: "a" }
      layer { name: "after" type: "Power" bottom: "a" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.4872841, 1.9615642, 1.9989336, 0.5821154, 0.58149153, 1.970635, 1.9952366,
            1.1824708]
    recorded: [caffe-1.0]

  - id: layers/bnll/baseline
    why: BNLL between two layers, as the baseline for its settings.
    clauses: [LAY-CURVES]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "BNLL" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.994426, 3.097265, 4.7908573, 1.4951494, 1.4948542, 3.2183309, 4.066494,
            1.7896667]
    recorded: [caffe-1.0]

  - id: layers/absval/baseline
    why: AbsVal between two layers, as the baseline for its settings.
    clauses: [LAY-CURVES]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "AbsVal" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5324926, 2.9662542, 4.768022, 1.4451263, 1.4458823, 3.1031551, 4.0187893,
            1.1845374]
    recorded: [caffe-1.0]

  - id: layers/power/baseline
    why: Power between two layers, as the baseline for its settings.
    clauses: [LAY-POWER]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Power" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551, 4.0187893,
            1.1845374]
    recorded: [caffe-1.0]

  - id: layers/power/only-power
    why: >-
      Power with `power: 2`, and otherwise as its baseline.
    clauses: [LAY-POWER]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Power" bottom: "a" top: "b" power_param { power: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.2835484, 4.866155, 15.19799, 1.1981374, 1.198811, 5.4232616, 10.1130905,
            1.034054]
    recorded: [caffe-1.0]

  - id: layers/power/only-scale
    why: >-
      Power with `scale: 3`, and otherwise as its baseline.
    clauses: [LAY-POWER]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Power" bottom: "a" top: "b" power_param { scale: 3 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [2.5974777, 6.898762, 12.304066, -0.33537877, -0.3376472, 7.3094654,
            10.056369, 1.5536124]
    recorded: [caffe-1.0]

  - id: layers/power/only-shift
    why: >-
      Power with `shift: 3`, and otherwise as its baseline.
    clauses: [LAY-POWER]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Power" bottom: "a" top: "b" power_param { shift: 3 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [4.5324926, 5.966254, 7.768022, 3.5548737, 3.5541177, 6.103155, 7.0187893,
            4.1845374]
    recorded: [caffe-1.0]

  - id: layers/power/only-in-place
    why: Power in place, and otherwise as its baseline.
    clauses: [LAY-POWER]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Power" bottom: "a" top: "a" }
      layer { name: "after" type: "Power" bottom: "a" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551, 4.0187893,
            1.1845374]
    recorded: [caffe-1.0]

  - id: layers/exp/baseline
    why: Exp between two layers, as the baseline for its settings.
    clauses: [LAY-EXP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Exp" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-1, 1], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [2.3050566, 3.6728013, 7.579844, 1.8004644, 1.8001618, 3.8621628, 5.523992,
            2.0966594]
    recorded: [caffe-1.0]

  - id: layers/exp/only-base
    why: >-
      Exp with `base: 2`, and otherwise as its baseline.
    clauses: [LAY-EXP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Exp" bottom: "a" top: "b" exp_param { base: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-1, 1], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [2.2026744, 2.9767454, 4.690998, 1.8570414, 1.8568169, 3.0727952, 3.8469057,
            2.0660453]
    recorded: [caffe-1.0]

  - id: layers/exp/only-scale
    why: >-
      Exp with `scale: 0.5`, and otherwise as its baseline.
    clauses: [LAY-EXP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Exp" bottom: "a" top: "b" exp_param { scale: 0.5 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-1, 1], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [2.1423907, 2.6348705, 3.5651207, 1.8946868, 1.8945177, 2.6917927, 3.1269677,
            2.047215]
    recorded: [caffe-1.0]

  - id: layers/exp/only-shift
    why: >-
      Exp with `shift: 1`, and otherwise as its baseline.
    clauses: [LAY-EXP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Exp" bottom: "a" top: "b" exp_param { shift: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-1, 1], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [4.547511, 8.265427, 18.88587, 3.1758878, 3.1750655, 8.780165, 13.297485,
            3.9810293]
    recorded: [caffe-1.0]

  - id: layers/log/baseline
    why: Log between two layers, as the baseline for its settings.
    clauses: [LAY-LOG]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Log" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [1, 3], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [2.4507344, 2.6060576, 2.7722387, 2.3290458, 2.3289456, 2.6197004, 2.7064548,
            2.4090996]
    recorded: [caffe-1.0]

  - id: layers/log/only-base
    why: >-
      Log with `base: 2`, and otherwise as its baseline.
    clauses: [LAY-LOG]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Log" bottom: "a" top: "b" log_param { base: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [1, 3], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [3.0929673, 3.3170514, 3.5568, 2.9174078, 2.9172633, 3.3367338, 3.4618938,
            3.032901]
    recorded: [caffe-1.0]

  - id: layers/log/only-scale
    why: >-
      Log with `scale: 3`, and otherwise as its baseline.
    clauses: [LAY-LOG]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Log" bottom: "a" top: "b" log_param { scale: 3 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [1, 3], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [3.5493467, 3.70467, 3.870851, 3.427658, 3.427558, 3.718313, 3.805067,
            3.507712]
    recorded: [caffe-1.0]

  - id: layers/log/only-shift
    why: >-
      Log with `shift: 1`, and otherwise as its baseline.
    clauses: [LAY-LOG]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Log" bottom: "a" top: "b" log_param { shift: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [1, 3], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [2.6613178, 2.7889433, 2.9292016, 2.5639043, 2.5638251, 2.800319, 2.8732464,
            2.6277235]
    recorded: [caffe-1.0]

  - id: layers/log/only-base-alone
    why: Log with a `base` as the only layer, and otherwise as its baseline.
    clauses: [LAY-LOG]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "layer" type: "Log" bottom: "x" top: "y" log_param { base: 2 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [1, 3], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.0929673, 1.3170514, 1.5567999, 0.91740763, 0.91726327, 1.336734,
            1.4618938, 1.0329009]
    recorded: [caffe-1.0]

  - id: layers/log/only-last
    why: Log as the last layer, and otherwise as its baseline.
    clauses: [LAY-LOG]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Log" bottom: "a" top: "y" }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [1, 3], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.4507344, 1.6060576, 1.7722386, 1.3290458, 1.3289456, 1.6197006, 1.7064548,
            1.4090996]
    recorded: [caffe-1.0]

  - id: layers/log/only-alone
    why: Log as the only layer, and otherwise as its baseline.
    clauses: [LAY-LOG]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "layer" type: "Log" bottom: "x" top: "y" }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [1, 3], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.7575872, 0.91291046, 1.0790914, 0.63589853, 0.63579845, 0.9265534,
            1.0133076, 0.7159524]
    recorded: [caffe-1.0]

  - id: layers/threshold/baseline
    why: Threshold between two layers, as the baseline for its settings.
    clauses: [LAY-THRESHOLD]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Threshold" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[2, 2], [2, 1]], [[1, 2], [2, 2]]]]}
    recorded: [caffe-1.0]

  - id: layers/threshold/only-threshold
    why: >-
      Threshold with `threshold: 1.5`, and otherwise as its baseline.
    clauses: [LAY-THRESHOLD]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Threshold" bottom: "a" top: "b"
              threshold_param { threshold: 1.5 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[1, 2], [2, 1]], [[1, 2], [2, 1]]]]}
    recorded: [caffe-1.0]

  - id: layers/dropout/baseline
    why: Dropout between two layers, as the baseline for its settings.
    clauses: [LAY-DROPOUT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Dropout" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551, 4.0187893,
            1.1845374]
    recorded: [caffe-1.0]

  - id: layers/dropout/only-ratio
    why: >-
      Dropout with `dropout_ratio: 0.25`, and otherwise as its baseline.
    clauses: [LAY-DROPOUT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Dropout" bottom: "a" top: "b"
              dropout_param { dropout_ratio: 0.25 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551, 4.0187893,
            1.1845374]
    recorded: [caffe-1.0]

  - id: layers/dropout/only-in-place
    why: Dropout in place, and otherwise as its baseline.
    clauses: [LAY-DROPOUT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Dropout" bottom: "a" top: "a" }
      layer { name: "after" type: "Power" bottom: "a" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551, 4.0187893,
            1.1845374]
    recorded: [caffe-1.0]

  - id: layers/dropout/only-last
    why: Dropout as the last layer, and otherwise as its baseline.
    clauses: [LAY-DROPOUT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Dropout" bottom: "a" top: "y" }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.5324926, 1.9662541, 3.768022, -0.44512627, -0.44588238, 2.1031551,
            3.0187895, 0.18453744]
    recorded: [caffe-1.0]

  - id: layers/dropout/only-alone
    why: Dropout as the only layer, and otherwise as its baseline.
    clauses: [LAY-DROPOUT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "layer" type: "Dropout" bottom: "x" top: "y" }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.2662463, 0.98312706, 1.884011, -0.22256313, -0.22294119, 1.0515776,
            1.5093948, 0.09226872]
    recorded: [caffe-1.0]

  - id: layers/dropout/only-two-axes
    why: Dropout on two axes, and otherwise as its baseline.
    clauses: [LAY-DROPOUT]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Dropout" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [2, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          - [1.5324926, 2.9662542, 4.768022, 0.5548737]
          - [0.5541176, 3.1031551, 4.0187893, 1.1845374]
    recorded: [caffe-1.0]

  - id: layers/eltwise/baseline
    why: Eltwise between two layers, as the baseline for its settings.
    clauses: [LAY-ELTWISE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Power" bottom: "a" top: "e" power_param { shift: 0.5 } }
      layer { name: "layer" type: "Eltwise" bottom: "a" bottom: "e" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [2.5649853, 5.4325085, 9.036044, 0.60974747, 0.60823524, 5.7063103,
            7.537579, 1.8690748]
    recorded: [caffe-1.0]

  - id: layers/eltwise/only-product
    why: >-
      Eltwise with `operation: PROD`, and otherwise as its baseline.
    clauses: [LAY-ELTWISE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Power" bottom: "a" top: "e" power_param { shift: 0.5 } }
      layer { name: "layer" type: "Eltwise" bottom: "a" bottom: "e" top: "b"
              eltwise_param { operation: PROD } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5497947, 5.8492827, 17.082, 0.97557425, 0.9758699, 6.474839, 11.622485,
            1.1263227]
    recorded: [caffe-1.0]

  - id: layers/eltwise/only-max
    why: >-
      Eltwise with `operation: MAX`, and otherwise as its baseline.
    clauses: [LAY-ELTWISE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Power" bottom: "a" top: "e" power_param { shift: 0.5 } }
      layer { name: "layer" type: "Eltwise" bottom: "a" bottom: "e" top: "b"
              eltwise_param { operation: MAX } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [2.0324926, 3.4662542, 5.268022, 1.0548737, 1.0541177, 3.6031551, 4.5187893,
            1.6845374]
    recorded: [caffe-1.0]

  - id: layers/eltwise/only-difference
    why: >-
      Eltwise with `coeff: 1 coeff: -1`, and otherwise as its baseline.
    clauses: [LAY-ELTWISE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Power" bottom: "a" top: "e" power_param { shift: 0.5 } }
      layer { name: "layer" type: "Eltwise" bottom: "a" bottom: "e" top: "b"
              eltwise_param { coeff: 1 coeff: -1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[0.49999994, 0.49999988], [0.5, 0.5]], [[0.5, 0.5], [0.5, 0.5]]]]}
    recorded: [caffe-1.0]

  - id: layers/eltwise/only-coefficients
    why: >-
      Eltwise with `coeff: 0.5 coeff: 2`, and otherwise as its baseline.
    clauses: [LAY-ELTWISE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Power" bottom: "a" top: "e" power_param { shift: 0.5 } }
      layer { name: "layer" type: "Eltwise" bottom: "a" bottom: "e" top: "b"
              eltwise_param { coeff: 0.5 coeff: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [3.3312316, 6.9156356, 11.420055, 0.8871843, 0.8852941, 7.257888, 9.546974,
            2.4613435]
    recorded: [caffe-1.0]

  - id: layers/eltwise/only-three
    why: Eltwise with three bottoms, and otherwise as its baseline.
    clauses: [LAY-ELTWISE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Power" bottom: "a" top: "e" power_param { shift: 0.5 } }
      layer { name: "other2" type: "Power" bottom: "a" top: "f" power_param { shift: 1.5 } }
      layer { name: "layer" type: "Eltwise" bottom: "a" bottom: "e" bottom: "f" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [4.597478, 8.898763, 14.304066, 1.6646211, 1.6623529, 9.309465, 12.056368,
            3.5536122]
    recorded: [caffe-1.0]

  - id: layers/eltwise/only-two-axes
    why: Eltwise on two axes, and otherwise as its baseline.
    clauses: [LAY-ELTWISE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Power" bottom: "a" top: "e" power_param { shift: 0.5 } }
      layer { name: "layer" type: "Eltwise" bottom: "a" bottom: "e" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [2, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          - [2.5649853, 5.4325085, 9.036044, 0.60974747]
          - [0.60823524, 5.7063103, 7.537579, 1.8690748]
    recorded: [caffe-1.0]
