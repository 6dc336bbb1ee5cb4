# yaml-language-server: $schema=../schema.json
# Layers that keep their bottom's shape, and those that normalise or scale it.
# A row is [name, type, bottoms, {top: shape}, parameter shapes].
format: 1
suite: nets
tags: [elementwise]
cases:
  - id: nets/elementwise/absval
    why: AbsVal keeps its shape when it is not in place.
    clauses: [NET-ELEMENTWISE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "absval" type: "AbsVal" bottom: "x" top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [absval, AbsVal, [x], {y: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/elementwise/bnll
    why: BNLL takes a single axis.
    clauses: [NET-ELEMENTWISE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 4 } } }
      layer { name: "bnll" type: "BNLL" bottom: "x" top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [4]}]
        - [bnll, BNLL, [x], {y: [4]}]
    recorded: [caffe-1.0]

  - id: nets/elementwise/dropout
    why: Dropout stays in the table in TEST, though it does nothing there.
    clauses: [NET-ELEMENTWISE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "dropout" type: "Dropout" bottom: "x" top: "y"
              dropout_param { dropout_ratio: 0.3 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [dropout, Dropout, [x], {y: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/elementwise/elu
    why: The alpha of ELU is a setting, and not a parameter blob.
    clauses: [NET-ELEMENTWISE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 1 dim: 2 dim: 3 } } }
      layer { name: "elu" type: "ELU" bottom: "x" top: "y" elu_param { alpha: 0.5 } }
    expect:
      layers:
        - [in, Input, [], {x: [1, 2, 3]}]
        - [elu, ELU, [x], {y: [1, 2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/elementwise/exp
    why: Exp takes a positive base.
    clauses: [NET-ELEMENTWISE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "exp" type: "Exp" bottom: "x" top: "y" exp_param { base: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [exp, Exp, [x], {y: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/elementwise/log
    why: A base of -1 stands for e in Log.
    clauses: [NET-ELEMENTWISE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "log" type: "Log" bottom: "x" top: "y" log_param { base: -1 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [log, Log, [x], {y: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/elementwise/power
    why: Power takes a scalar, and its scale is no blob.
    clauses: [NET-ELEMENTWISE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { } } }
      layer { name: "power" type: "Power" bottom: "x" top: "y" power_param { power: 2 scale: 3 } }
    expect:
      layers:
        - [in, Input, [], {x: []}]
        - [power, Power, [x], {y: []}]
    recorded: [caffe-1.0]

  - id: nets/elementwise/relu
    why: A leaky ReLU holds no blob, and takes five axes.
    clauses: [NET-ELEMENTWISE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" relu_param { negative_slope: 0.1 } }
    expect:
      layers:
        - [in, Input, [], {x: [1, 2, 3, 4, 5]}]
        - [relu, ReLU, [x], {y: [1, 2, 3, 4, 5]}]
    recorded: [caffe-1.0]

  - id: nets/elementwise/sigmoid
    why: Sigmoid keeps axes of size 1.
    clauses: [NET-ELEMENTWISE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 1 dim: 1 dim: 1 } } }
      layer { name: "sigmoid" type: "Sigmoid" bottom: "x" top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 1, 1, 1]}]
        - [sigmoid, Sigmoid, [x], {y: [2, 1, 1, 1]}]
    recorded: [caffe-1.0]

  - id: nets/elementwise/tanh
    why: TanH is spelt with a capital H, and is not padded to four axes.
    clauses: [NET-ELEMENTWISE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 dim: 4 } } }
      layer { name: "tanh" type: "TanH" bottom: "x" top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4]}]
        - [tanh, TanH, [x], {y: [2, 3, 4]}]
    recorded: [caffe-1.0]

  - id: nets/elementwise/threshold
    why: Threshold gives a value for every element.
    clauses: [NET-ELEMENTWISE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "threshold" type: "Threshold" bottom: "x" top: "y"
              threshold_param { threshold: 0.5 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [threshold, Threshold, [x], {y: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/elementwise/softmax
    why: Softmax does not flatten an image.
    clauses: [NET-ELEMENTWISE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "softmax" type: "Softmax" bottom: "x" top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [softmax, Softmax, [x], {y: [2, 3, 4, 5]}]
    recorded: [caffe-1.0]

  - id: nets/elementwise/softmax-of-a-vector
    why: The default axis of Softmax is 1, which a vector lacks.
    clauses: [NET-ELEMENTWISE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 3 } } }
      layer { name: "softmax" type: "Softmax" bottom: "x" top: "y" }
    expect: {rejected: the axis is out of range}
    recorded: [caffe-1.0]

  - id: nets/elementwise/exp-zero-base
    why: Exp refuses a base of 0.
    clauses: [NET-ELEMENTWISE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "exp" type: "Exp" bottom: "x" top: "y" exp_param { base: 0 } }
    expect: {rejected: the base is not positive}
    recorded: [caffe-1.0]

  - id: nets/elementwise/log-negative-base
    why: Of the negative bases, Log takes only -1.
    clauses: [NET-ELEMENTWISE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "log" type: "Log" bottom: "x" top: "y" log_param { base: -2 } }
    expect: {rejected: the base is not positive}
    recorded: [caffe-1.0]

  - id: nets/elementwise/log-base-one
    why: A base of 1 would scale Log by infinity.
    clauses: [NET-ELEMENTWISE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "log" type: "Log" bottom: "x" top: "y" log_param { base: 1 } }
    expect: {rejected: the logarithm of the base is 0}
    recorded: [caffe-1.0]

  - id: nets/elementwise/prelu
    why: PReLU has a slope for each channel.
    clauses: [NET-ELEMENTWISE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "prelu" type: "PReLU" bottom: "x" top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [prelu, PReLU, [x], {y: [2, 3, 4, 5]}, [[3]]]
    recorded: [caffe-1.0]

  - id: nets/elementwise/prelu-shared
    why: A shared slope has no axes, and not one of size 1.
    clauses: [NET-ELEMENTWISE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "prelu" type: "PReLU" bottom: "x" top: "y"
              prelu_param { channel_shared: true } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [prelu, PReLU, [x], {y: [2, 3, 4, 5]}, [[]]]
    recorded: [caffe-1.0]

  - id: nets/elementwise/prelu-one-axis
    why: PReLU needs a channel axis, even for a shared slope.
    clauses: [NET-ELEMENTWISE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 3 } } }
      layer { name: "prelu" type: "PReLU" bottom: "x" top: "y"
              prelu_param { channel_shared: true } }
    expect: {rejected: PReLU needs two axes or more}
    recorded: [caffe-1.0]

  - id: nets/elementwise/prelu-five-axes
    why: PReLU cannot follow a 3-D convolution.
    clauses: [NET-ELEMENTWISE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "prelu" type: "PReLU" bottom: "x" top: "y" }
    expect: {rejected: PReLU takes at most four axes}
    recorded: [caffe-1.0]

  - id: nets/elementwise/clip
    why: Clip exists only in master.
    clauses: [NET-ELEMENTWISE, NET-TYPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "clip" type: "Clip" bottom: "x" top: "y" clip_param { min: 0 max: 6 } }
    expect:
      caffe-1.0: {rejected: "1.0 has no Clip"}
      caffe-master:
        layers:
          - [in, Input, [], {x: [2, 3]}]
          - [clip, Clip, [x], {y: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/elementwise/clip-without-block
    why: Master lets the whole clip_param be left out.
    clauses: [NET-ELEMENTWISE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "clip" type: "Clip" bottom: "x" top: "y" }
    expect:
      caffe-1.0: {rejected: "1.0 has no Clip"}
      caffe-master:
        layers:
          - [in, Input, [], {x: [2, 3]}]
          - [clip, Clip, [x], {y: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/elementwise/clip-with-one-bound
    why: A clip_param needs both bounds.
    clauses: [NET-ELEMENTWISE, NET-SYNTAX]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "clip" type: "Clip" bottom: "x" top: "y" clip_param { min: 0 } }
    expect:
      caffe-1.0: {rejected: "1.0 has no Clip"}
      caffe-master: {rejected: max is required}
    recorded: [caffe-1.0]

  - id: nets/elementwise/swish
    why: Swish exists only in master, and its beta is no blob.
    clauses: [NET-ELEMENTWISE, NET-TYPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "swish" type: "Swish" bottom: "x" top: "y" swish_param { beta: 2 } }
    expect:
      caffe-1.0: {rejected: "1.0 has no Swish"}
      caffe-master:
        layers:
          - [in, Input, [], {x: [2, 3]}]
          - [swish, Swish, [x], {y: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/elementwise/batch-norm
    why: BatchNorm holds a mean, a variance and a factor, and no scale or shift.
    clauses: [NET-NORM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "batchnorm" type: "BatchNorm" bottom: "x" top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [batchnorm, BatchNorm, [x], {y: [2, 3, 4, 5]}, [[3], [3], [1]]]
    recorded: [caffe-1.0]

  - id: nets/elementwise/batch-norm-two-axes
    why: BatchNorm can follow an InnerProduct.
    clauses: [NET-NORM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "batchnorm" type: "BatchNorm" bottom: "x" top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [batchnorm, BatchNorm, [x], {y: [2, 3]}, [[3], [3], [1]]]
    recorded: [caffe-1.0]

  - id: nets/elementwise/batch-norm-one-axis
    why: BatchNorm starts to accept a vector, and then asks for its axis 1.
    clauses: [NET-NORM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 3 } } }
      layer { name: "batchnorm" type: "BatchNorm" bottom: "x" top: "y" }
    expect: {rejected: there is no axis 1}
    recorded: [caffe-1.0]

  - id: nets/elementwise/batch-norm-three-entries
    why: Exactly three param entries are repaired, whatever they say.
    clauses: [NET-NORM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "batchnorm" type: "BatchNorm" bottom: "x" top: "y" param { lr_mult: 1 }
              param { lr_mult: 1 } param { } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [batchnorm, BatchNorm, [x], {y: [2, 3]}, [[3], [3], [1]]]
    recorded: [caffe-1.0]

  - id: nets/elementwise/batch-norm-learning-entry
    why: One empty param entry learns by default, and is not repaired.
    clauses: [NET-NORM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "batchnorm" type: "BatchNorm" bottom: "x" top: "y" param { } }
    expect: {rejected: BatchNorm statistics cannot be learnt}
    recorded: [caffe-1.0]

  - id: nets/elementwise/batch-norm-frozen-entry
    why: One param entry with lr_mult 0 is accepted.
    clauses: [NET-NORM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "batchnorm" type: "BatchNorm" bottom: "x" top: "y" param { lr_mult: 0 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [batchnorm, BatchNorm, [x], {y: [2, 3]}, [[3], [3], [1]]]
    recorded: [caffe-1.0]

  - id: nets/elementwise/lrn
    why: LRN may span more channels than there are.
    clauses: [NET-NORM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "lrn" type: "LRN" bottom: "x" top: "y" lrn_param { local_size: 5 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [lrn, LRN, [x], {y: [2, 3, 4, 5]}]
    recorded: [caffe-1.0]

  - id: nets/elementwise/lrn-within-channel
    why: The inner layers of a spatial LRN do not show in the table.
    clauses: [NET-NORM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "lrn" type: "LRN" bottom: "x" top: "y"
              lrn_param { local_size: 3 norm_region: WITHIN_CHANNEL } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [lrn, LRN, [x], {y: [2, 3, 4, 5]}]
    recorded: [caffe-1.0]

  - id: nets/elementwise/lrn-even-size
    why: LRN needs a centre.
    clauses: [NET-NORM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "lrn" type: "LRN" bottom: "x" top: "y" lrn_param { local_size: 4 } }
    expect: {rejected: local_size is even}
    recorded: [caffe-1.0]

  - id: nets/elementwise/lrn-two-axes
    why: LRN cannot follow an InnerProduct.
    clauses: [NET-NORM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "lrn" type: "LRN" bottom: "x" top: "y" }
    expect: {rejected: LRN takes four axes}
    recorded: [caffe-1.0]

  - id: nets/elementwise/mvn-pads
    why: MVN gives four axes from two.
    clauses: [NET-NORM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "mvn" type: "MVN" bottom: "x" top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [mvn, MVN, [x], {y: [2, 3, 1, 1]}]
    recorded: [caffe-1.0]

  - id: nets/elementwise/mvn-five-axes
    why: MVN cannot take a volume.
    clauses: [NET-NORM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "mvn" type: "MVN" bottom: "x" top: "y" }
    expect: {rejected: MVN takes at most four axes}
    recorded: [caffe-1.0]

  - id: nets/elementwise/scale
    why: Scale has a factor for each channel, and no bias unless asked.
    clauses: [NET-SCALE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "scale" type: "Scale" bottom: "x" top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [scale, Scale, [x], {y: [2, 3, 4, 5]}, [[3]]]
    recorded: [caffe-1.0]

  - id: nets/elementwise/scale-with-bias
    why: The bias of a Scale has the shape of its factor.
    clauses: [NET-SCALE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "scale" type: "Scale" bottom: "x" top: "y"
              scale_param { axis: 2 num_axes: 2 bias_term: true } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [scale, Scale, [x], {y: [2, 3, 4, 5]}, [[4, 5], [4, 5]]]
    recorded: [caffe-1.0]

  - id: nets/elementwise/scale-scalar
    why: With num_axes 0 the factor has no axes.
    clauses: [NET-SCALE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "scale" type: "Scale" bottom: "x" top: "y" scale_param { num_axes: 0 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [scale, Scale, [x], {y: [2, 3, 4, 5]}, [[]]]
    recorded: [caffe-1.0]

  - id: nets/elementwise/scale-all-the-rest
    why: With num_axes -1 the factor runs to the last axis.
    clauses: [NET-SCALE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "scale" type: "Scale" bottom: "x" top: "y" scale_param { num_axes: -1 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [scale, Scale, [x], {y: [2, 3, 4, 5]}, [[3, 4, 5]]]
    recorded: [caffe-1.0]

  - id: nets/elementwise/scale-past-the-end
    why: The factor cannot run past the last axis.
    clauses: [NET-SCALE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "scale" type: "Scale" bottom: "x" top: "y"
              scale_param { axis: 3 num_axes: 2 } }
    expect: {rejected: there are too few axes}
    recorded: [caffe-1.0]

  - id: nets/elementwise/scale-num-axes-below-minus-one
    why: num_axes does not count from the end.
    clauses: [NET-SCALE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "scale" type: "Scale" bottom: "x" top: "y" scale_param { num_axes: -2 } }
    expect: {rejected: num_axes is below -1}
    recorded: [caffe-1.0]

  - id: nets/elementwise/scale-by-a-bottom
    why: A second bottom is the factor, as in squeeze-and-excitation.
    clauses: [NET-SCALE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } shape { dim: 2 dim: 3 } } }
      layer { name: "scale" type: "Scale" bottom: "a" bottom: "b" top: "y"
              scale_param { axis: 0 } }
    expect:
      layers:
        - [in, Input, [], {a: [2, 3, 4, 5], b: [2, 3]}]
        - [scale, Scale, [a, b], {y: [2, 3, 4, 5]}]
    recorded: [caffe-1.0]

  - id: nets/elementwise/scale-by-a-bottom-with-bias
    why: With the factor a bottom, the only blob is the bias.
    clauses: [NET-SCALE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } shape { dim: 3 } } }
      layer { name: "scale" type: "Scale" bottom: "a" bottom: "b" top: "y"
              scale_param { bias_term: true } }
    expect:
      layers:
        - [in, Input, [], {a: [2, 3, 4, 5], b: [3]}]
        - [scale, Scale, [a, b], {y: [2, 3, 4, 5]}, [[3]]]
    recorded: [caffe-1.0]

  - id: nets/elementwise/scale-by-a-scalar-bottom
    why: A scalar bottom fits whatever the axis.
    clauses: [NET-SCALE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 4 } shape { } } }
      layer { name: "scale" type: "Scale" bottom: "a" bottom: "b" top: "y"
              scale_param { axis: 3 } }
    expect:
      layers:
        - [in, Input, [], {a: [4], b: []}]
        - [scale, Scale, [a, b], {y: [4]}]
    recorded: [caffe-1.0]

  - id: nets/elementwise/scale-does-not-broadcast
    why: Trailing axes of size 1 in the factor do not stretch.
    clauses: [NET-SCALE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" input_param {
                shape { dim: 2 dim: 3 dim: 4 dim: 5 } shape { dim: 2 dim: 3 dim: 1 dim: 1 } } }
      layer { name: "scale" type: "Scale" bottom: "a" bottom: "b" top: "y"
              scale_param { axis: 0 } }
    expect: {rejected: the factor differs on axis 2}
    recorded: [caffe-1.0]

  - id: nets/elementwise/bias
    why: Bias takes a negative axis.
    clauses: [NET-SCALE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "bias" type: "Bias" bottom: "x" top: "y" bias_param { axis: -2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [bias, Bias, [x], {y: [2, 3, 4, 5]}, [[4]]]
    recorded: [caffe-1.0]

  - id: nets/elementwise/bias-two-axes
    why: num_axes gives a learned bias more than one axis.
    clauses: [NET-SCALE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "bias" type: "Bias" bottom: "x" top: "y" bias_param { num_axes: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [bias, Bias, [x], {y: [2, 3, 4, 5]}, [[3, 4]]]
    recorded: [caffe-1.0]

  - id: nets/elementwise/bias-num-axes-below-minus-one
    why: Bias has the same floor on num_axes as Scale.
    clauses: [NET-SCALE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "bias" type: "Bias" bottom: "x" top: "y" bias_param { num_axes: -2 } }
    expect: {rejected: num_axes is below -1}
    recorded: [caffe-1.0]

  - id: nets/elementwise/bias-by-a-bottom
    why: Bias with two bottoms holds no blob, and ignores num_axes.
    clauses: [NET-SCALE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } shape { dim: 3 dim: 4 } } }
      layer { name: "bias" type: "Bias" bottom: "a" bottom: "b" top: "y"
              bias_param { num_axes: 1 } }
    expect:
      layers:
        - [in, Input, [], {a: [2, 3, 4, 5], b: [3, 4]}]
        - [bias, Bias, [a, b], {y: [2, 3, 4, 5]}]
    recorded: [caffe-1.0]

  - id: nets/elementwise/bias-aligned-from-axis
    why: The second bottom lines up from axis, and not from the end.
    clauses: [NET-SCALE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } shape { dim: 5 } } }
      layer { name: "bias" type: "Bias" bottom: "a" bottom: "b" top: "y" }
    expect: {rejected: the bias differs on axis 1}
    recorded: [caffe-1.0]
