# Each case separates two things that could explain another case's failure.
format: 1
suite: layers
tags: [one-setting]
cases:
  - id: layers/power/only-power-last
    why: >-
      Power with `power: 2` after another Power, and with no layer after it.
    clauses: [LAY-POWER]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Power" bottom: "a" top: "y" power_param { power: 2 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.28354836, 3.8661551, 14.19799, 0.19813739, 0.1988111, 4.4232616,
            9.1130905, 0.034054067]
    recorded: [caffe-1.0]

  - id: layers/power/only-one-axis
    why: Power on a blob with one axis.
    clauses: [LAY-POWER]
    prototxt: |
      input: "x" input_shape { dim: 3 }
      layer { name: "layer" type: "Power" bottom: "x" top: "y" power_param { scale: 2 } }
    inputs: {x: {shape: [3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [0.5324926, 1.9662541, 3.768022]}
    recorded: [caffe-1.0]

  - id: layers/power/only-negative-power
    why: >-
      Power with `power: -1` and no `shift`, on values that are not zero.
    clauses: [LAY-POWER]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Power" bottom: "a" top: "y" power_param { power: -1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.8779604, 0.5085813, 0.26539123, -2.2465537, -2.242744, 0.4754761,
            0.3312586, 5.4189544]
    recorded: [caffe-1.0]

  - id: layers/lrn/only-across-in-place
    why: LRN in place, and otherwise as its baseline.
    clauses: [LAY-LRN-ACROSS, LAY-IN-PLACE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "LRN" bottom: "a" top: "a"
              lrn_param { local_size: 5 alpha: 0.5 beta: 0.6 } }
      layer { name: "after" type: "Power" bottom: "a" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 4, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 4, 1, 2]
          values: [1.3382037, 1.4783487, 1.2319536, 1.4772935, 1.2319536, 1.4772935, 1.2343109,
            1.6321218]
    recorded: [caffe-1.0]

  - id: layers/mvn/only-eps-unused
    why: >-
      MVN with `normalize_variance: false` does not use `eps`.
    clauses: [LAY-MVN]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "MVN" bottom: "a" top: "y"
              mvn_param { normalize_variance: false eps: 0.5 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [-0.922918, 0.5108435, 2.3126116, -1.9005369, -1.6610322, 0.88800526,
            1.8036397, -1.0306125]
    recorded: [caffe-1.0]

  - id: layers/mvn/only-mean-three-axes
    why: >-
      MVN gives four axes for three with `normalize_variance: false` too.
    clauses: [LAY-MVN]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "MVN" bottom: "a" top: "y"
              mvn_param { normalize_variance: false } }
    inputs: {x: {shape: [1, 2, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 3, 1]
          values: [-1.5564303, -0.12266886, 1.6790991, -0.8491751, -0.84993124, 1.6991062]
    recorded: [caffe-1.0]

  - id: layers/mvn/only-mean-two-axes
    why: >-
      MVN gives four axes for two with `normalize_variance: false` too.
    clauses: [LAY-MVN]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "MVN" bottom: "a" top: "y"
              mvn_param { normalize_variance: false } }
    inputs: {x: {shape: [2, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[0]], [[0]], [[0]]], [[[0]], [[0]], [[0]]]]}
    recorded: [caffe-1.0]

  - id: layers/reshape/only-one-size
    why: Reshape to a `shape` with one size, and with no `axis`.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Reshape" bottom: "a" top: "b"
              reshape_param { shape { dim: -1 } } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 3, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y: [1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551, 4.0187893,
          1.1845374, -0.7159306, 3.3519728, 0.23313737, 1.8433629]
    recorded: [caffe-1.0]

  - id: layers/reshape/only-axis-batch
    why: >-
      Reshape with `axis: 1` keeps a batch of two.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 1 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Reshape" bottom: "a" top: "b"
              reshape_param { shape { dim: -1 dim: 2 } axis: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [2, 2, 3, 1], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 3, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551, 4.0187893,
            1.1845374, -0.7159306, 3.3519728, 0.23313737, 1.8433629]
    recorded: [caffe-1.0]

  - id: layers/pooling-max/only-unequal-pads
    why: MAX Pooling with `pad_h` and `pad_w` that differ, where neither is 0.
    clauses: [LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: MAX kernel_size: 3 stride: 2 pad_h: 1 pad_w: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 3, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 1, 2, 3]
          values: [1.5324926, 4.768022, 4.768022, 4.0187893, 4.0187893, 3.1031551]
    recorded: [caffe-1.0]

  - id: layers/pooling-ave/only-unequal-pads
    why: AVE Pooling with `pad_h` and `pad_w` that differ, where neither is 0.
    clauses: [LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: AVE kernel_size: 3 stride: 2 pad_h: 2 pad_w: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 3, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 1, 3, 2]
          values: [1.2776386, 1.6371418, 1.5345628, 1.6511285, 1.3559252, 0.8298452]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-axis-2
    why: >-
      Convolution with `axis: 2` on four axes has one spatial axis.
    clauses: [LAY-CONV-AXES]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 axis: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [2.9464946, 1.4888031, -0.3513708, -1.6205204, 0.24628901, 0.30610645,
            1.2316355, 0.46119905]
    recorded: [caffe-1.0]

  - id: layers/bias/only-three-axes
    why: Bias on a blob with three axes.
    clauses: [LAY-BIAS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Bias" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [3], uniform: [-1, 1], seed: 5}
    inputs: {x: {shape: [1, 3, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 3, 2]
          values: [1.3060286, 2.7397902, 5.272636, 1.0594878, 0.019535959, 2.5685735]
    recorded: [caffe-1.0]

  - id: layers/bias/only-axis-3
    why: >-
      Bias with `axis: 3`, after a layer that has no weights.
    clauses: [LAY-BIAS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Bias" bottom: "a" top: "y" bias_param { axis: 3 } }
    weights:
      layer:
        - {shape: [2], uniform: [-1, 1], seed: 5}
    inputs: {x: {shape: [2, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 2]
          values: [0.30602866, 2.470868, 3.5415583, 0.05948779, -0.6723463, 2.6077693,
            2.7923255, 0.6891515, -1.9423945, 2.856587, -0.99332654, 1.3479769, -0.5869607,
            0.74524605, -0.73874074, -2.159106]
    recorded: [caffe-1.0]

  - id: layers/bias/only-after-convolution
    why: Bias on the channels, after a Convolution that it may be folded into.
    clauses: [LAY-BIAS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Convolution" bottom: "x" top: "a"
              convolution_param { num_output: 2 kernel_size: 1 } }
      layer { name: "layer" type: "Bias" bottom: "a" top: "y" }
    weights:
      before:
        - {shape: [2, 2, 1, 1], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
      layer:
        - {shape: [2], uniform: [-1, 1], seed: 5}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.08037567, 0.56116813, 0.5881714, 0.3501327, 0.4335586, -0.9709715,
            -1.8194261, 0.4422828]
    recorded: [caffe-1.0]

  - id: layers/softmax/only-one-axis
    why: Softmax on a blob with one axis.
    clauses: [LAY-SOFTMAX]
    prototxt: |
      input: "x" input_shape { dim: 3 }
      layer { name: "layer" type: "Softmax" bottom: "x" top: "y" softmax_param { axis: 0 } }
    inputs: {x: {shape: [3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [0.12361179, 0.25316125, 0.6232269]}
    recorded: [caffe-1.0]

  - id: layers/eltwise/only-coefficients-of-one
    why: Eltwise with each `coeff` stated as 1 is a plain sum.
    clauses: [LAY-ELTWISE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Power" bottom: "a" top: "e" power_param { shift: 0.5 } }
      layer { name: "layer" type: "Eltwise" bottom: "a" bottom: "e" top: "b"
              eltwise_param { coeff: 1 coeff: 1 } }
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

  - id: layers/eltwise/only-last
    why: Eltwise with no layer after it, and otherwise as its baseline.
    clauses: [LAY-ELTWISE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Power" bottom: "a" top: "e" power_param { shift: 0.5 } }
      layer { name: "layer" type: "Eltwise" bottom: "a" bottom: "e" top: "y" }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5649853, 4.4325085, 8.036044, -0.39025253, -0.39176476, 4.7063103,
            6.537579, 0.8690748]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-large-5x5
    why: >-
      A 5x5 Convolution that is large enough for a runtime to choose a faster algorithm, which may
      be less exact.
    clauses: [LAY-CONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 12 dim: 12 }
      layer { name: "layer" type: "Convolution" bottom: "x" top: "b"
              convolution_param { num_output: 4 kernel_size: 5 bias_term: false } }
      layer { name: "after" type: "Pooling" bottom: "b" top: "y"
              pooling_param { pool: MAX kernel_size: 4 stride: 4 } }
    weights:
      layer:
        - {shape: [4, 4, 5, 5], uniform: [-0.125, 0.125], seed: 5}
    inputs: {x: {shape: [1, 4, 12, 12], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 4, 2, 2]
          values: [1.0582029, 1.1431674, 0.95368594, 0.9967193, 1.4301102, 0.9649587,
            1.8287847, 0.72879905, 2.0229864, 0.61905646, 1.1862739, 1.3295283, 2.649166,
            1.656378, 1.7390674, 1.434709]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-large-3x3
    why: >-
      A 3x3 Convolution that is large enough for a runtime to choose a faster algorithm, which may
      be less exact.
    clauses: [LAY-CONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 16 dim: 14 dim: 14 }
      layer { name: "layer" type: "Convolution" bottom: "x" top: "b"
              convolution_param { num_output: 16 kernel_size: 3 bias_term: false } }
      layer { name: "after" type: "Pooling" bottom: "b" top: "y"
              pooling_param { pool: MAX kernel_size: 6 stride: 6 } }
    weights:
      layer:
        - {shape: [16, 16, 3, 3], uniform: [-0.125, 0.125], seed: 5}
    inputs: {x: {shape: [1, 16, 14, 14], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 16, 2, 2]
          values: [2.6574423, 2.260975, 2.9535513, 2.7228582, 2.1597764, 1.8170784, 2.150748,
            1.924963, 2.0519776, 1.7173821, 1.8915921, 1.9037174, 1.1533346, 2.5036151,
            2.2240262, 2.4881785, 2.6451106, 1.7802072, 1.6048391, 2.156279, 1.6875228,
            2.085761, 1.8672595, 2.1063125, 3.0651124, 1.625416, 1.5927563, 3.2111645,
            2.915908, 2.0250516, 2.5052178, 2.2714007, 1.9619576, 1.6180669, 1.9938262,
            1.659273, 2.2367077, 2.0132551, 1.4204268, 1.6241441, 1.9469042, 1.9328228,
            2.3992052, 2.604003, 2.5418913, 1.3400552, 2.0282812, 1.6423993, 1.6545963,
            2.9219215, 2.5915296, 2.783546, 2.5228627, 1.5486099, 2.1619081, 2.5185826,
            2.2382536, 2.513488, 2.0497642, 2.2958376, 2.970163, 2.6624517, 2.0915856,
            2.8632014]
    recorded: [caffe-1.0]

  - id: layers/phases/train-data-layer
    why: A data layer for the TRAIN phase is not set up.
    clauses: [LAY-ORDER]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "train_data" type: "HDF5Data" top: "unused"
              hdf5_data_param { source: "absent" batch_size: 1 } include { phase: TRAIN } }
      layer { name: "layer" type: "ReLU" bottom: "x" top: "y" }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.2662463, 0.98312706, 1.884011, 0, 0, 1.0515776, 1.5093948, 0.09226872]
    recorded: [caffe-1.0]

  - id: layers/inputs/input-layer-two-shapes
    why: One Input layer gives each of two tops its own shape.
    clauses: [LAY-INPUTS]
    prototxt: |
      layer { name: "inputs" type: "Input" top: "x" top: "w"
              input_param { shape { dim: 1 dim: 2 } shape { dim: 1 dim: 3 } } }
      layer { name: "y" type: "Concat" bottom: "x" bottom: "w" top: "y" }
    inputs: {x: [[1, 2]], w: [[-1, 0.5, 3]]}
    outputs: [y]
    expect:
      blobs: {y: [[1, 2, -1, 0.5, 3]]}
    recorded: [caffe-1.0]

  - id: layers/inputs/input-layers-two-branches
    why: Each of two Input layers has its own branch.
    clauses: [LAY-INPUTS]
    prototxt: |
      layer { name: "x" type: "Input" top: "x" input_param { shape { dim: 1 dim: 2 } } }
      layer { name: "w" type: "Input" top: "w" input_param { shape { dim: 1 dim: 3 } } }
      layer { name: "a" type: "ReLU" bottom: "x" top: "a" }
      layer { name: "b" type: "TanH" bottom: "w" top: "b" }
      layer { name: "y" type: "Concat" bottom: "a" bottom: "b" top: "y" }
    inputs: {x: [[1, 2]], w: [[-1, 0.5, 3]]}
    outputs: [y]
    expect:
      blobs: {y: [[1, 2, -0.7615942, 0.46211717, 0.9950548]]}
    recorded: [caffe-1.0]

  - id: layers/inputs/v1-classic-layers
    why: The layers of the first ImageNet nets, but for InnerProduct, in the older `layers` form.
    clauses: [LAY-INPUTS, LAY-ORDER]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 3 }
      layers { name: "conv" type: CONVOLUTION bottom: "x" top: "conv"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layers { name: "relu" type: RELU bottom: "conv" top: "conv" }
      layers { name: "norm" type: LRN bottom: "conv" top: "norm"
              lrn_param { local_size: 3 alpha: 0.5 } }
      layers { name: "sum" type: ELTWISE bottom: "conv" bottom: "norm" top: "sum" }
      layers { name: "both" type: CONCAT bottom: "sum" bottom: "norm" top: "both" }
      layers { name: "pool" type: POOLING bottom: "both" top: "pool"
              pooling_param { kernel_size: 2 } }
      layers { name: "drop" type: DROPOUT bottom: "pool" top: "pool" }
      layers { name: "y" type: SOFTMAX bottom: "pool" top: "y" }
    weights:
      conv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 3, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[0.38290212]], [[0.53431135]], [[0.03925979]], [[0.043526694]]]]}
    recorded: [caffe-1.0]

  - id: layers/inputs/v1-sigmoid
    why: Sigmoid in the older `layers` form.
    clauses: [LAY-INPUTS, LAY-CURVES]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layers { name: "layer" type: SIGMOID bottom: "x" top: "y" }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.56617117, 0.72772825, 0.86807114, 0.44458777, 0.4444944, 0.7410777,
            0.8189715, 0.52305084]
    recorded: [caffe-1.0]

  - id: layers/inputs/v1-tanh
    why: TanH in the older `layers` form.
    clauses: [LAY-INPUTS, LAY-CURVES]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layers { name: "layer" type: TANH bottom: "x" top: "y" }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.26012856, 0.75441647, 0.9548475, -0.21895967, -0.21931958, 0.78241897,
            0.90683156, 0.09200776]
    recorded: [caffe-1.0]

  - id: layers/inputs/v1-power
    why: Power in the older `layers` form.
    clauses: [LAY-INPUTS, LAY-POWER]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layers { name: "layer" type: POWER bottom: "x" top: "y" power_param { scale: 2 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.5324926, 1.9662541, 3.768022, -0.44512627, -0.44588238, 2.1031551,
            3.0187895, 0.18453744]
    recorded: [caffe-1.0]

  - id: layers/inputs/v1-mvn
    why: MVN in the older `layers` form.
    clauses: [LAY-INPUTS, LAY-MVN]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layers { name: "layer" type: MVN bottom: "x" top: "y" }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [-0.5815871, 0.32191372, 1.457318, -1.1976445, -1.1847256, 0.63336676,
            1.2864399, -0.7350809]
    recorded: [caffe-1.0]

  - id: layers/inputs/v1-flatten
    why: Flatten in the older `layers` form.
    clauses: [LAY-INPUTS, LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layers { name: "layer" type: FLATTEN bottom: "x" top: "y" }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          - [0.2662463, 0.98312706, 1.884011, -0.22256313, -0.22294119, 1.0515776, 1.5093948,
            0.09226872]
    recorded: [caffe-1.0]

  - id: layers/inputs/v1-slice
    why: Slice in the older `layers` form.
    clauses: [LAY-INPUTS, LAY-SLICE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layers { name: "layer" type: SLICE bottom: "x" top: "y" top: "z"
              slice_param { slice_point: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y, z]
    expect:
      blobs:
        y: [[[[0.2662463, 0.98312706], [1.884011, -0.22256313]]]]
        z: [[[[-0.22294119, 1.0515776], [1.5093948, 0.09226872]]]]
    recorded: [caffe-1.0]

  - id: layers/inputs/v1-inner-product
    why: InnerProduct in the older `layers` form.
    clauses: [LAY-INPUTS, LAY-INNER-PRODUCT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layers { name: "layer" type: INNER_PRODUCT bottom: "x" top: "y"
              inner_product_param { num_output: 2 } }
    weights:
      layer:
        - {shape: [2, 8], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[1.4425232, 1.2192073]]}
    recorded: [caffe-1.0]

  - id: layers/inputs/v1-deconvolution
    why: Deconvolution in the older `layers` form.
    clauses: [LAY-INPUTS, LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layers { name: "layer" type: DECONVOLUTION bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 2 } }
    weights:
      layer:
        - {shape: [2, 1, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [1], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 1, 3, 3]
          values: [0.5584719, -0.21169105, 0.72463584, -1.2478439, 1.3400904, -0.41915897,
            0.93829024, -0.7879679, 0.6600272]
    recorded: [caffe-1.0]

  - id: layers/dropout/only-first
    why: Dropout reads the net's input, and another layer writes the output.
    clauses: [LAY-DROPOUT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "layer" type: "Dropout" bottom: "x" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.2662463, 1.9831271, 2.884011, 0.77743685, 0.77705884, 2.0515776,
            2.5093946, 1.0922687]
    recorded: [caffe-1.0]

  - id: layers/slice/only-one-top
    why: Slice into one top needs no `slice_point`, and passes its bottom on.
    clauses: [LAY-SLICE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Slice" bottom: "a" top: "b" }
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

  - id: layers/power/only-six-axes
    why: Power on a blob with six axes.
    clauses: [LAY-POWER]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Power" bottom: "a" top: "b" power_param { scale: 3 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 1, 2, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 1, 2, 1, 2]
          values: [2.5974777, 6.898762, 12.304066, -0.33537877, -0.3376472, 7.3094654,
            10.056369, 1.5536124]
    recorded: [caffe-1.0]

  - id: layers/concat/only-one-bottom-that-is-an-input
    why: Concat of one bottom, which is the net's input.
    clauses: [LAY-CONCAT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "layer" type: "Concat" bottom: "x" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.2662463, 1.9831271, 2.884011, 0.77743685, 0.77705884, 2.0515776,
            2.5093946, 1.0922687]
    recorded: [caffe-1.0]
