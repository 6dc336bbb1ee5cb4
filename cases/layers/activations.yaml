# Layers that map each value on its own.
format: 1
suite: layers
cases:
  - id: layers/relu/plain
    why: Negative values become 0, and there is no upper bound.
    clauses: [LAY-RELU]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 8, 1000000]]
    expect:
      blobs: {y: [[0, 0, 0], [0.3, 8, 1e+06]]}
    recorded: [caffe-1.0]

  - id: layers/relu/slope
    why: Negative values are multiplied by the slope.
    clauses: [LAY-RELU]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" relu_param { negative_slope: 0.1 } }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[-0.3, -0.07, 0], [0.3, 1.1, 8]]}
    recorded: [caffe-1.0]

  - id: layers/relu/slope-above-one
    why: A slope above 1 breaks the shortcut max(x, slope * x).
    clauses: [LAY-RELU]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" relu_param { negative_slope: 2 } }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[-6, -1.4, 0], [0.3, 1.1, 8]]}
    recorded: [caffe-1.0]

  - id: layers/relu/negative-slope
    why: A negative slope makes negative values positive.
    clauses: [LAY-RELU]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" relu_param { negative_slope: -0.5 } }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[1.5, 0.35, 0], [0.3, 1.1, 8]]}
    recorded: [caffe-1.0]

  - id: layers/relu/nan
    why: NaN is not turned into 0.
    clauses: [LAY-RELU]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 }
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" }
    inputs:
      x: [[.nan, -1, .inf]]
    expect:
      blobs: {y: [[nan, 0, inf]]}
    recorded: [caffe-1.0]

  - id: layers/prelu/channels
    why: Each channel has its own slope, of any size or sign.
    clauses: [LAY-PRELU]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 3 }
      layer { name: "prelu" type: "PReLU" bottom: "x" top: "y" }
    weights:
      prelu: [[0.1, 2, -0.5]]
    inputs:
      x: {shape: [2, 3, 1, 3], uniform: [-2, 1], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 3, 1, 3]
          values: [-0.030031526, 0.23734528, 0.9130083, -1.3338447, -1.3344117, 0.28868318,
            0.63204604, 0.21539924, 0.571737, 0.3819898, -0.07875735, -0.01837389, -1.2703725,
            -0.819526, -1.3842076, 0.7494475, 0.03199804, 0.44605175]
    recorded: [caffe-1.0]

  - id: layers/prelu/shared
    why: One slope, with no axes, serves every channel.
    clauses: [LAY-PRELU]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 dim: 1 dim: 2 }
      layer { name: "prelu" type: "PReLU" bottom: "x" top: "y"
              prelu_param { channel_shared: true } }
    weights:
      prelu: [0.3]
    inputs:
      x: {shape: [1, 3, 1, 2], uniform: [-2, 1], seed: 1}
    expect:
      blobs:
        y:
          shape: [1, 3, 1, 2]
          values: [-0.09009458, 0.23734528, 0.9130083, -0.20007671, -0.20016177, 0.28868318]
    recorded: [caffe-1.0]

  - id: layers/prelu/two-axes
    why: After an InnerProduct the channels are the last axis.
    clauses: [LAY-PRELU]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "prelu" type: "PReLU" bottom: "x" top: "y" }
    weights:
      prelu: [[0.1, 2, -0.5]]
    inputs:
      x: [[-1, -2, 3], [4, -5, -6]]
    expect:
      blobs: {y: [[-0.1, -4, 3], [4, -10, 3]]}
    recorded: [caffe-1.0]

  - id: layers/elu/plain
    why: Alpha is 1 unless given, and a large value does not overflow.
    clauses: [LAY-ELU]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "elu" type: "ELU" bottom: "x" top: "y" }
    inputs:
      x: [[-100, -0.7, 0], [0.3, 1.1, 100]]
    expect:
      blobs: {y: [[-1, -0.5034147, 0], [0.3, 1.1, 100]]}
    recorded: [caffe-1.0]

  - id: layers/elu/alpha
    why: Alpha scales the negative side alone, outside the exponential.
    clauses: [LAY-ELU]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "elu" type: "ELU" bottom: "x" top: "y" elu_param { alpha: 0.3 } }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[-0.2850639, -0.15102442, 0], [0.3, 1.1, 8]]}
    recorded: [caffe-1.0]

  - id: layers/sigmoid/plain
    why: The logistic curve, not a piecewise line.
    clauses: [LAY-CURVES]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "sigmoid" type: "Sigmoid" bottom: "x" top: "y" }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[0.047425874, 0.33181223, 0.5], [0.5744425, 0.7502601, 0.99966466]]}
    recorded: [caffe-1.0]

  - id: layers/sigmoid/far-from-zero
    why: The curve settles at 0 and 1, though exp(-x) overflows float32.
    clauses: [LAY-CURVES]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "sigmoid" type: "Sigmoid" bottom: "x" top: "y" }
    inputs:
      x: [[-1000, -90, -20], [20, 90, 1000]]
    expect:
      blobs: {y: [[0, 0, 2.0611537e-09], [1, 1, 1]]}
    recorded: [caffe-1.0]

  - id: layers/tanh/plain
    why: The hyperbolic tangent.
    clauses: [LAY-CURVES]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "tanh" type: "TanH" bottom: "x" top: "y" }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[-0.9950548, -0.60436773, 0], [0.2913126, 0.800499, 0.99999976]]}
    recorded: [caffe-1.0]

  - id: layers/tanh/far-from-zero
    why: The curve settles at -1 and 1, where a quotient of exponentials gives NaN.
    clauses: [LAY-CURVES]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "tanh" type: "TanH" bottom: "x" top: "y" }
    inputs:
      x: [[-1000, -90, -20], [20, 90, 1000]]
    expect:
      blobs: {y: [[-1, -1, -1], [1, 1, 1]]}
    recorded: [caffe-1.0]

  - id: layers/bnll/plain
    why: The softplus curve, on both sides of 0.
    clauses: [LAY-CURVES]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "bnll" type: "BNLL" bottom: "x" top: "y" }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[0.04858735, 0.40318605, 0.6931472], [0.8543553, 1.3873353, 8.000336]]}
    recorded: [caffe-1.0]

  - id: layers/bnll/far-from-zero
    why: A large value comes back as itself, though its exponential overflows.
    clauses: [LAY-CURVES]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "bnll" type: "BNLL" bottom: "x" top: "y" }
    inputs:
      x: [[-1000, -90, -20], [20, 90, 1000]]
    expect:
      blobs: {y: [[0, 0, 2.0611537e-09], [20, 90, 1000]]}
    recorded: [caffe-1.0]

  - id: layers/absval/plain
    why: The sign is dropped.
    clauses: [LAY-CURVES]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "absval" type: "AbsVal" bottom: "x" top: "y" }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[3, 0.7, 0], [0.3, 1.1, 8]]}
    recorded: [caffe-1.0]

  - id: layers/power/defaults
    why: With no settings, Power copies.
    clauses: [LAY-POWER]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "y" }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[-3, -0.7, 0], [0.3, 1.1, 8]]}
    recorded: [caffe-1.0]

  - id: layers/power/scale-and-shift
    why: The shift comes after the scale.
    clauses: [LAY-POWER]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "y" power_param { scale: -2 shift: 3 } }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[9, 4.4, 3], [2.4, 0.79999995, -13]]}
    recorded: [caffe-1.0]

  - id: layers/power/square
    why: The power comes last, and a negative base is allowed.
    clauses: [LAY-POWER]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "y"
              power_param { power: 2 scale: 0.5 shift: -1 } }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[6.25, 1.8225001, 1], [0.7225, 0.20249999, 9]]}
    recorded: [caffe-1.0]

  - id: layers/power/cube
    why: An odd power keeps the sign.
    clauses: [LAY-POWER]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "y" power_param { power: 3 } }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[-27, -0.343, 0], [0.027000003, 1.3310001, 512]]}
    recorded: [caffe-1.0]

  - id: layers/power/root
    why: The root of a negative value is NaN.
    clauses: [LAY-POWER]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "y" power_param { power: 0.5 } }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[nan, nan, 0], [0.5477226, 1.0488088, 2.828427]]}
    recorded: [caffe-1.0]

  - id: layers/power/negative-power
    why: A negative power divides, with nothing added to the base.
    clauses: [LAY-POWER]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "y"
              power_param { power: -1.5 shift: 3.25 } }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[8, 0.24557815, 0.17067698], [0.1495056, 0.11022145, 0.026501546]]}
    recorded: [caffe-1.0]

  - id: layers/power/power-zero
    why: Anything to the power 0 is 1, even 0.
    clauses: [LAY-POWER]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "y" power_param { power: 0 } }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[1, 1, 1], [1, 1, 1]]}
    recorded: [caffe-1.0]

  - id: layers/power/scale-zero
    why: A stated scale of 0 leaves the shift to the power.
    clauses: [LAY-POWER]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "power" type: "Power" bottom: "x" top: "y"
              power_param { power: 2 scale: 0 shift: 3 } }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[9, 9, 9], [9, 9, 9]]}
    recorded: [caffe-1.0]

  - id: layers/power/reciprocal-of-negative-zero
    why: A shift of 0 is not added, so -0 keeps its sign and its reciprocal is -inf.
    clauses: [LAY-POWER]
    prototxt: |
      input: "x" input_shape { dim: 2 }
      layer { name: "power" type: "Power" bottom: "x" top: "y"
              power_param { power: -1 scale: -1 } }
    inputs: {x: [0, 2]}
    expect:
      blobs: {y: [-inf, -0.5]}
    recorded: [caffe-1.0]

  - id: layers/exp/defaults
    why: The default base is e.
    clauses: [LAY-EXP]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "exp" type: "Exp" bottom: "x" top: "y" }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[0.049787067, 0.4965853, 1], [1.3498589, 3.0041661, 2980.958]]}
    recorded: [caffe-1.0]

  - id: layers/exp/scale-and-shift
    why: Both go inside the exponent, the shift after the scale.
    clauses: [LAY-EXP]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "exp" type: "Exp" bottom: "x" top: "y" exp_param { scale: 0.5 shift: -1 } }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[0.082085006, 0.25924027, 0.36787945], [0.42741495, 0.63762814, 20.085537]]}
    recorded: [caffe-1.0]

  - id: layers/exp/base
    why: A base of 2.
    clauses: [LAY-EXP]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "exp" type: "Exp" bottom: "x" top: "y" exp_param { base: 2 } }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[0.125, 0.6155722, 1], [1.2311444, 2.1435468, 256]]}
    recorded: [caffe-1.0]

  - id: layers/exp/base-scale-and-shift
    why: The base applies to the shift too.
    clauses: [LAY-EXP]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "exp" type: "Exp" bottom: "x" top: "y"
              exp_param { base: 10 scale: -0.25 shift: 0.5 } }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[17.782795, 4.731513, 3.1622777], [2.660725, 1.678804, 0.031622775]]}
    recorded: [caffe-1.0]

  - id: layers/log/defaults
    why: The default base is e, and a tiny value is not clamped.
    clauses: [LAY-LOG]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "log" type: "Log" bottom: "x" top: "y" }
    inputs:
      x: [[1e-30, 0.3, 1], [2, 10, 1000]]
    expect:
      blobs: {y: [[-69.07755, -1.2039728, 0], [0.6931472, 2.3025851, 6.9077554]]}
    recorded: [caffe-1.0]

  - id: layers/log/scale-and-shift
    why: Both go inside the logarithm, the shift after the scale.
    clauses: [LAY-LOG]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "log" type: "Log" bottom: "x" top: "y" log_param { scale: 0.5 shift: 2 } }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[-0.6931472, 0.5007753, 0.6931472], [0.7654679, 0.93609333, 1.7917595]]}
    recorded: [caffe-1.0]

  - id: layers/log/base
    why: A base of 10.
    clauses: [LAY-LOG]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "log" type: "Log" bottom: "x" top: "y" log_param { base: 10 } }
    inputs:
      x: [[1e-30, 0.3, 1], [2, 10, 1000]]
    expect:
      blobs: {y: [[-29.999998, -0.5228787, 0], [0.30102998, 0.99999994, 3]]}
    recorded: [caffe-1.0]

  - id: layers/log/base-scale-and-shift
    why: All three settings at once.
    clauses: [LAY-LOG]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "log" type: "Log" bottom: "x" top: "y"
              log_param { base: 2 scale: -0.5 shift: 5 } }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[2.7004397, 2.4195387, 2.321928], [2.2779846, 2.1538053, 0]]}
    recorded: [caffe-1.0]

  - id: layers/log/zero-and-below
    why: The logarithm of 0 is minus infinity, and below that NaN.
    clauses: [LAY-LOG]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 }
      layer { name: "log" type: "Log" bottom: "x" top: "y" }
    inputs:
      x: [[0, -1]]
    expect:
      blobs: {y: [[-inf, nan]]}
    recorded: [caffe-1.0]

  - id: layers/threshold/default
    why: The threshold is 0, and 0 is not above it.
    clauses: [LAY-THRESHOLD]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "threshold" type: "Threshold" bottom: "x" top: "y" }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[0, 0, 0], [1, 1, 1]]}
    recorded: [caffe-1.0]

  - id: layers/threshold/stated
    why: The top is 1 or 0, never the value itself.
    clauses: [LAY-THRESHOLD]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "threshold" type: "Threshold" bottom: "x" top: "y"
              threshold_param { threshold: -0.5 } }
    inputs:
      x: [[-3, -0.5, -0.25], [0, 0.3, 8]]
    expect:
      blobs: {y: [[0, 0, 1], [1, 1, 1]]}
    recorded: [caffe-1.0]

  - id: layers/dropout/default
    why: Nothing is dropped or scaled.
    clauses: [LAY-DROPOUT]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "dropout" type: "Dropout" bottom: "x" top: "y" }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[-3, -0.7, 0], [0.3, 1.1, 8]]}
    recorded: [caffe-1.0]

  - id: layers/dropout/ratio
    why: The ratio plays no part in the TEST phase.
    clauses: [LAY-DROPOUT]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "dropout" type: "Dropout" bottom: "x" top: "y"
              dropout_param { dropout_ratio: 0.8 } }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    expect:
      blobs: {y: [[-3, -0.7, 0], [0.3, 1.1, 8]]}
    recorded: [caffe-1.0]

  - id: layers/clip/bounds
    why: Values are held between the two bounds.
    clauses: [LAY-CLIP]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "clip" type: "Clip" bottom: "x" top: "y" clip_param { min: -1 max: 6 } }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    dialects: [caffe-master]
    expect:
      blobs:
        y: [[-1, -0.7, 0], [0.3, 1.1, 6]]

  - id: layers/clip/above-zero
    why: The lower bound may be positive.
    clauses: [LAY-CLIP]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "clip" type: "Clip" bottom: "x" top: "y" clip_param { min: 0.5 max: 1 } }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    dialects: [caffe-master]
    expect:
      blobs:
        y: [[0.5, 0.5, 0.5], [0.5, 1, 1]]

  - id: layers/clip/crossed-bounds
    why: The lower bound is applied last.
    clauses: [LAY-CLIP]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "clip" type: "Clip" bottom: "x" top: "y" clip_param { min: 2 max: 1 } }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    dialects: [caffe-master]
    expect:
      blobs:
        y: [[2, 2, 2], [2, 2, 2]]

  - id: layers/swish/default
    why: Beta is 1 unless given.
    clauses: [LAY-SWISH]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "swish" type: "Swish" bottom: "x" top: "y" }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    dialects: [caffe-master]
    expect:
      blobs:
        y: [[-0.1422776, -0.2322686, 0], [0.1723328, 0.8252861, 7.997317]]

  - id: layers/swish/beta
    why: Beta scales the argument of the sigmoid alone.
    clauses: [LAY-SWISH]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "swish" type: "Swish" bottom: "x" top: "y" swish_param { beta: 2.5 } }
    inputs:
      x: [[-3, -0.7, 0], [0.3, 1.1, 8]]
    dialects: [caffe-master]
    expect:
      blobs:
        y: [[-0.001658336, -0.103633, 0], [0.2037536, 1.033905, 8]]
