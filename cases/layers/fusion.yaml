# Layers inside nets, where runtimes fuse, fold or drop them.
format: 1
suite: layers
cases:
  - id: layers/fusion/conv-batch-norm-scale-relu
    why: The usual chain, in place, with a factor, an eps and a negative scale to fold.
    clauses: [LAY-ORDER, LAY-BATCHNORM, LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "bn" type: "BatchNorm" bottom: "y" top: "y" batch_norm_param { eps: 0.1 } }
      layer { name: "scale" type: "Scale" bottom: "y" top: "y" scale_param { bias_term: true } }
      layer { name: "relu" type: "ReLU" bottom: "y" top: "y" }
    weights:
      conv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
      bn: [[2, -4], [8, 1], [2]]
      scale: [[1.5, -2], [0.5, 1]]
    inputs:
      x: {shape: [2, 2, 3, 3], uniform: [-2, 2], seed: 3}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 2]
          values: [0, 0, 0, 0.9738525, 0, 0, 0, 0, 1.8661215, 1.9622849, 1.6939209, 0, 0, 0, 0, 0]
    recorded: [caffe-1.0]

  - id: layers/fusion/every-blob-of-a-chain
    why: The same chain with a blob for each layer, all of which are asked for.
    clauses: [LAY-ORDER]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "conv"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "bn" type: "BatchNorm" bottom: "conv" top: "bn" }
      layer { name: "scale" type: "Scale" bottom: "bn" top: "scaled"
              scale_param { bias_term: true } }
      layer { name: "relu" type: "ReLU" bottom: "scaled" top: "y" }
    weights:
      conv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
      bn: [[2, -4], [8, 1], [2]]
      scale: [[1.5, -2], [0.5, 1]]
    inputs:
      x: {shape: [1, 2, 3, 3], uniform: [-2, 2], seed: 3}
    expect:
      blobs:
        conv:
          shape: [1, 2, 2, 2]
          values: [-0.95889413, -0.7157423, -1.620001, 1.6396521, 2.0757809, 0.23707372, 1.5031165,
            2.2655]
        bn:
          shape: [1, 2, 2, 2]
          values: [-0.9794459, -0.85787016, -1.3099989, 0.31982568, 5.763967, 3.1636682, 4.9541054,
            6.0322676]
        scaled:
          shape: [1, 2, 2, 2]
          values: [-0.9691688, -0.7868053, -1.4649982, 0.97973853, -10.527934, -5.3273363,
            -8.908211, -11.064535]
        y: [[[[0, 0], [0, 0.97973853]], [[0, 0], [0, 0]]]]
    recorded: [caffe-1.0]

  - id: layers/fusion/conv-without-bias-batch-norm
    why: Folding has to make a bias where there was none, and no Scale follows.
    clauses: [LAY-ORDER, LAY-BATCHNORM]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 2 bias_term: false } }
      layer { name: "bn" type: "BatchNorm" bottom: "y" top: "y" }
    weights:
      conv: [{shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}]
      bn: [[2, -4], [8, 1], [2]]
    inputs:
      x: {shape: [2, 2, 3, 3], uniform: [-2, 2], seed: 2}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 2]
          values: [0.16423534, -0.840687, -0.8618357, -0.17766434, 3.1875632, 1.0880429, 2.8704007,
            3.1583965, -0.7158488, -1.173748, -0.053852793, 0.04556382, 1.1064061, 2.9408383,
            0.7182107, 2.4829986]
    recorded: [caffe-1.0]

  - id: layers/fusion/conv-batch-norm-factor-zero
    why: Folding has to allow for a factor of 0.
    clauses: [LAY-ORDER, LAY-BATCHNORM]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "bn" type: "BatchNorm" bottom: "y" top: "y" batch_norm_param { eps: 0.25 } }
    weights:
      conv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
      bn: [[2, -4], [8, 1], [0]]
    inputs:
      x: {shape: [2, 2, 3, 3], uniform: [-2, 2], seed: 3}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 2]
          values: [-1.9177883, -1.4314846, -3.240002, 3.2793043, 4.1515617, 0.47414744, 3.006233,
            4.531, 5.6882467, 5.9478683, 5.2233405, 0.47634128, 1.0952941, 2.9197948, 0.71027064,
            -0.8202667]
    recorded: [caffe-1.0]

  - id: layers/fusion/conv-batch-statistics
    why: A BatchNorm that uses the batch's statistics cannot be folded.
    clauses: [LAY-ORDER, LAY-BATCHNORM-BATCH]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "bn" type: "BatchNorm" bottom: "y" top: "y"
              batch_norm_param { use_global_stats: false } }
    weights:
      conv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
      bn: [[2, -4], [8, 1], [2]]
    inputs:
      x: {shape: [2, 2, 3, 3], uniform: [-2, 2], seed: 3}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 2]
          values: [-1.0508376, -0.911632, -1.4293245, 0.43684307, 1.1966629, -0.8567704, 0.5571222,
            1.4085377, 1.1264088, 1.2007262, 0.9933283, -0.36551207, -0.5099279, 0.50885594,
            -0.7249214, -1.579559]
    recorded: [caffe-1.0]

  - id: layers/fusion/batch-norm-before-padded-conv
    why: Folding forwards would shift the padding too.
    clauses: [LAY-ORDER, LAY-BATCHNORM]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "bn" type: "BatchNorm" bottom: "x" top: "bn" }
      layer { name: "conv" type: "Convolution" bottom: "bn" top: "y"
              convolution_param { num_output: 2 kernel_size: 2 pad: 1 } }
    weights:
      conv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
      bn: [[2, -4], [8, 1], [2]]
    inputs:
      x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 3}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 3, 3]
          values: [0.3805365, 0.08422923, 2.8048735, 0.26608783, 2.4212973, 2.2863302, 0.4496281,
            2.0382695, -0.5583007, -0.58545434, -1.8320594, 0.056439728, -0.74349856, -2.586587,
            -0.16761804, 0.38314998, 0.05309671, 0.6261741]
    recorded: [caffe-1.0]

  - id: layers/fusion/relu-between-conv-and-scale
    why: A negative scale does not commute with ReLU.
    clauses: [LAY-ORDER]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "relu" type: "ReLU" bottom: "y" top: "y" }
      layer { name: "scale" type: "Scale" bottom: "y" top: "y" scale_param { bias_term: true } }
    weights:
      conv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
      scale: [[1.5, -2], [0.5, 1]]
    inputs:
      x: {shape: [2, 2, 3, 3], uniform: [-2, 2], seed: 3}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 2]
          values: [0.5, 0.5, 0.5, 2.9594781, -3.1515617, 0.52585256, -2.006233, -3.5310001,
            4.766185, 4.9609013, 4.4175053, 0.85725594, -0.09529412, -1.9197948, 0.28972936, 1]
    recorded: [caffe-1.0]

  - id: layers/fusion/conv-scale-on-rows
    why: A Scale along the rows has as many values as there are channels.
    clauses: [LAY-ORDER, LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "conv"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "scale" type: "Scale" bottom: "conv" top: "y" scale_param { axis: 2 } }
    weights:
      conv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
      scale: [[1.5, -2]]
    inputs:
      x: {shape: [2, 2, 3, 3], uniform: [-2, 2], seed: 3}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 2]
          values: [-1.4383411, -1.0736134, 3.240002, -3.2793043, 3.1136713, 0.35561058, -3.006233,
            -4.531, 4.266185, 4.4609013, -5.2233405, -0.47634128, 0.8214706, 2.189846, -0.71027064,
            0.8202667]
    recorded: [caffe-1.0]

  - id: layers/fusion/conv-bias-on-columns
    why: A Bias along the columns has as many values as there are channels.
    clauses: [LAY-ORDER, LAY-BIAS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "conv"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "bias" type: "Bias" bottom: "conv" top: "y" bias_param { axis: 3 } }
    weights:
      conv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
      bias: [[1.5, -2]]
    inputs:
      x: {shape: [2, 2, 3, 3], uniform: [-2, 2], seed: 3}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 2]
          values: [0.54110587, -2.7157423, -0.12000096, -0.36034787, 3.5757809, -1.7629263,
            3.0031166, 0.26550007, 4.3441234, 0.9739342, 4.1116705, -1.7618294, 2.047647,
            -0.5401026, 1.8551353, -2.4101334]
    recorded: [caffe-1.0]

  - id: layers/fusion/batch-norm-scale-on-rows
    why: A Scale after a BatchNorm need not be on the channels.
    clauses: [LAY-ORDER, LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "bn" type: "BatchNorm" bottom: "x" top: "y" }
      layer { name: "scale" type: "Scale" bottom: "y" top: "y"
              scale_param { axis: 2 bias_term: true } }
    weights:
      bn: [[2, -4], [8, 1], [2]]
      scale: [[1.5, -2], [0.5, 1]]
    inputs:
      x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [-0.050314605, 0.4873453, 0.11599004, 2.2225618, 4.2696733, 6.973309, -8.925967,
            -4.9177704]
    recorded: [caffe-1.0]

  - id: layers/fusion/deconv-batch-norm
    why: A Deconvolution's outputs are the second axis of its weights.
    clauses: [LAY-ORDER, LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "deconv" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "bn" type: "BatchNorm" bottom: "y" top: "y" }
      layer { name: "scale" type: "Scale" bottom: "y" top: "y" scale_param { bias_term: true } }
    weights:
      deconv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
      bn: [[2, -4], [8, 1], [2]]
      scale: [[1.5, -2], [0.5, 1]]
    inputs:
      x: {shape: [1, 2, 1, 2], uniform: [-2, 2], seed: 3}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 3]
          values: [-0.412983, 0.1457183, -0.5712975, -1.2705859, 0.8989878, -0.4502524, -6.4384856,
            -4.026584, -6.966937, -2.6020026, -7.342328, -9.388779]
    recorded: [caffe-1.0]

  - id: layers/fusion/transposed-inner-product-scale
    why: A fold into transposed weights has to scale their columns.
    clauses: [LAY-ORDER, LAY-INNER-PRODUCT]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 }
      layer { name: "fc" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 2 transpose: true } }
      layer { name: "scale" type: "Scale" bottom: "y" top: "y" scale_param { bias_term: true } }
    weights:
      fc: [{shape: [2, 2], uniform: [-1, 1], seed: 1}, {shape: [2], uniform: [-1, 1], seed: 2}]
      scale: [[1.5, -2], [0.5, 1]]
    inputs:
      x: {shape: [3, 2], uniform: [-2, 2], seed: 3}
    outputs: [y]
    expect:
      blobs: {y: [[1.5968826, 1.7018228], [-1.5503647, -0.8211291], [1.3170111, 1.2397791]]}
    recorded: [caffe-1.0]

  - id: layers/fusion/conv-leaky-relu
    why: A fused ReLU keeps its slope.
    clauses: [LAY-ORDER, LAY-RELU]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "relu" type: "ReLU" bottom: "y" top: "y" relu_param { negative_slope: 0.2 } }
    weights:
      conv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
    inputs:
      x: {shape: [2, 2, 3, 3], uniform: [-2, 2], seed: 3}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 2]
          values: [-0.19177882, -0.14314847, -0.3240002, 1.6396521, 2.0757809, 0.23707372,
            1.5031165, 2.2655, 2.8441234, 2.9739342, 2.6116703, 0.23817064, 0.54764706, 1.4598974,
            0.35513532, -0.082026675]
    recorded: [caffe-1.0]

  - id: layers/fusion/conv-prelu
    why: A fused PReLU keeps a slope for each channel.
    clauses: [LAY-ORDER, LAY-PRELU]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "prelu" type: "PReLU" bottom: "y" top: "y" }
    weights:
      conv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
      prelu: [[0.1, -2]]
    inputs:
      x: {shape: [2, 2, 3, 3], uniform: [-2, 2], seed: 3}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 2]
          values: [-0.09588941, -0.07157423, -0.1620001, 1.6396521, 2.0757809, 0.23707372,
            1.5031165, 2.2655, 2.8441234, 2.9739342, 2.6116703, 0.23817064, 0.54764706, 1.4598974,
            0.35513532, 0.8202667]
    recorded: [caffe-1.0]

  - id: layers/fusion/two-leaky-relus
    why: A second ReLU is not redundant when they have slopes.
    clauses: [LAY-ORDER, LAY-RELU]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "first" type: "ReLU" bottom: "x" top: "y" relu_param { negative_slope: 0.5 } }
      layer { name: "second" type: "ReLU" bottom: "y" top: "y" relu_param { negative_slope: 0.2 } }
    inputs:
      x: {shape: [2, 3], uniform: [-2, 2], seed: 1}
    outputs: [y]
    expect:
      blobs: {y: [[0.2662463, 0.98312706, 1.884011], [-0.022256313, -0.022294119, 1.0515776]]}
    recorded: [caffe-1.0]

  - id: layers/fusion/conv-power
    why: A Power of 1 scales and shifts the bias too.
    clauses: [LAY-ORDER, LAY-POWER]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "power" type: "Power" bottom: "y" top: "y" power_param { scale: -2 shift: 3 } }
    weights:
      conv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
    inputs:
      x: {shape: [2, 2, 3, 3], uniform: [-2, 2], seed: 3}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 2]
          values: [4.9177885, 4.4314847, 6.2400017, -0.27930427, -1.1515617, 2.5258527,
            -0.006232977, -1.5310001, -2.6882467, -2.9478683, -2.2233405, 2.5236588, 1.9047059,
            0.0802052, 2.2897294, 3.8202667]
    recorded: [caffe-1.0]

  - id: layers/fusion/conv-read-twice
    why: One reader wants the convolution before its ReLU.
    clauses: [LAY-ORDER]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "conv"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "relu" type: "ReLU" bottom: "conv" top: "rectified" }
      layer { name: "eltwise" type: "Eltwise" bottom: "conv" bottom: "rectified" top: "y"
              eltwise_param { coeff: 1 coeff: -3 } }
    weights:
      conv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
    inputs:
      x: {shape: [2, 2, 3, 3], uniform: [-2, 2], seed: 3}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 2]
          values: [-0.95889413, -0.7157423, -1.620001, -3.279304, -4.1515617, -0.47414744,
            -3.0062327, -4.531, -5.6882463, -5.9478683, -5.22334, -0.4763413, -1.0952942,
            -2.9197946, -0.71027064, -0.41013336]
    recorded: [caffe-1.0]

  - id: layers/fusion/residual-with-coefficients
    why: A sum that is fused into a convolution keeps its coefficients.
    clauses: [LAY-ORDER, LAY-ELTWISE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "conv"
              convolution_param { num_output: 2 kernel_size: 3 pad: 1 } }
      layer { name: "eltwise" type: "Eltwise" bottom: "conv" bottom: "x" top: "y"
              eltwise_param { coeff: 0.5 coeff: -2 } }
      layer { name: "relu" type: "ReLU" bottom: "y" top: "y" }
    weights:
      conv:
        - {shape: [2, 2, 3, 3], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
    inputs:
      x: {shape: [1, 2, 2, 3], uniform: [-2, 2], seed: 3}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 3]
          values: [4.016975, 0, 0, 3.602354, 2.2857409, 0, 2.9811301, 0, 0, 0, 0, 0]
    recorded: [caffe-1.0]

  - id: layers/fusion/concat-then-relu
    why: Branches that write straight into a Concat must keep samples apart, and their own values.
    clauses: [LAY-ORDER, LAY-CONCAT]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 3 }
      layer { name: "a" type: "Convolution" bottom: "x" top: "a"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "b" pooling_param { kernel_size: 2 } }
      layer { name: "concat" type: "Concat" bottom: "b" bottom: "a" top: "y" }
      layer { name: "relu" type: "ReLU" bottom: "y" top: "y" }
    weights:
      a: [{shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}, {shape: [2], uniform: [-1, 1], seed: 2}]
    inputs:
      x: {shape: [2, 2, 2, 3], uniform: [-2, 2], seed: 3}
    expect:
      blobs:
        a:
          shape: [2, 2, 1, 2]
          values: [1.0768701, -0.17191048, 1.2185383, -0.055682242, 2.739357, 1.0556881, -0.7821988,
            1.8867211]
        b:
          shape: [2, 2, 1, 2]
          values: [0.80117404, 0.80117404, 1.5548737, 1.5548737, 1.195561, 0.86953646, 1.742801,
            1.2777007]
        y:
          shape: [2, 4, 1, 2]
          values: [0.80117404, 0.80117404, 1.5548737, 1.5548737, 1.0768701, 0, 1.2185383, 0,
            1.195561, 0.86953646, 1.742801, 1.2777007, 2.739357, 1.0556881, 0, 1.8867211]
    recorded: [caffe-1.0]

  - id: layers/fusion/conv-dropout-conv
    why: A dropped Dropout still has to connect its neighbours.
    clauses: [LAY-ORDER, LAY-DROPOUT]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "conv"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "dropout" type: "Dropout" bottom: "conv" top: "dropped"
              dropout_param { dropout_ratio: 0.3 } }
      layer { name: "last" type: "Convolution" bottom: "dropped" top: "y"
              convolution_param { num_output: 2 kernel_size: 2 } }
    weights:
      conv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
      last:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 3}
        - {shape: [2], uniform: [-1, 1], seed: 4}
    inputs:
      x: {shape: [2, 2, 3, 3], uniform: [-2, 2], seed: 5}
    outputs: [y]
    expect:
      blobs: {y: [[[[-1.9198625]], [[1.2517039]]], [[[-4.2755566]], [[0.23856574]]]]}
    recorded: [caffe-1.0]

  - id: layers/fusion/log-in-the-middle
    why: A Log with no settings is not a layer that does nothing.
    clauses: [LAY-ORDER, LAY-LOG]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 3 }
      layer { name: "sigmoid" type: "Sigmoid" bottom: "x" top: "p" }
      layer { name: "log" type: "Log" bottom: "p" top: "logp" }
      layer { name: "conv" type: "Convolution" bottom: "logp" top: "y"
              convolution_param { num_output: 2 kernel_size: 2 } }
    weights:
      conv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
    inputs:
      x: {shape: [2, 2, 3, 3], uniform: [-2, 2], seed: 3}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 2]
          values: [-2.618383, -2.3619676, -3.0478077, -1.349236, 1.8919786, 0.92506206, 1.5553198,
            2.1252677, -0.7375476, -0.6138131, -0.7858679, -2.0811484, 1.1965423, 1.4156892,
            0.9786202, 0.53513676]
    recorded: [caffe-1.0]

  - id: layers/fusion/log-of-small-probabilities
    why: Small probabilities keep their precision for a later layer.
    clauses: [LAY-ORDER, LAY-SOFTMAX, LAY-CURVES]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 }
      layer { name: "softmax" type: "Softmax" bottom: "x" top: "p" }
      layer { name: "sigmoid" type: "Sigmoid" bottom: "x" top: "q" }
      layer { name: "concat" type: "Concat" bottom: "p" bottom: "q" top: "both" }
      layer { name: "log" type: "Log" bottom: "both" top: "y" }
    inputs:
      x: [[0, -12, -18]]
    outputs: [y]
    expect:
      blobs: {y: [[-6.198902e-06, -12.000007, -18.000006, -0.6931472, -12.000006, -18]]}
    recorded: [caffe-1.0]

  - id: layers/fusion/lrn-between-convs
    why: LRN's `k` matters inside a net too.
    clauses: [LAY-ORDER, LAY-LRN-ACROSS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "conv"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "lrn" type: "LRN" bottom: "conv" top: "norm" lrn_param { local_size: 3 k: 2 } }
      layer { name: "last" type: "Convolution" bottom: "norm" top: "y"
              convolution_param { num_output: 2 kernel_size: 2 } }
    weights:
      conv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
      last:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 3}
        - {shape: [2], uniform: [-1, 1], seed: 4}
    inputs:
      x: {shape: [2, 2, 3, 3], uniform: [-2, 2], seed: 5}
    outputs: [y]
    expect:
      blobs: {y: [[[[-0.93131983]], [[1.0345031]]], [[[-1.4805679]], [[0.26682854]]]]}
    recorded: [caffe-1.0]

  - id: layers/fusion/crop-in-the-middle
    why: A Crop with no settings still crops.
    clauses: [LAY-ORDER, LAY-CROP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 3 }
      layer { name: "deconv" type: "Deconvolution" bottom: "x" top: "up"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "crop" type: "Crop" bottom: "up" bottom: "x" top: "cropped" }
      layer { name: "eltwise" type: "Eltwise" bottom: "cropped" bottom: "x" top: "y" }
    weights:
      deconv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
    inputs:
      x: {shape: [1, 2, 2, 3], uniform: [-2, 2], seed: 3}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 3]
          values: [-0.9435896, -1.1949872, 2.017856, -3.597023, -1.0484271, 1.0166074, -0.65723276,
            0.9229646, 0.9301841, 1.1227988, 1.8481572, 0.0072482824]
    recorded: [caffe-1.0]

  - id: layers/fusion/slice-and-swap
    why: A Slice and a Concat do not cancel when the order changes.
    clauses: [LAY-ORDER, LAY-SLICE, LAY-CONCAT]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 4 dim: 1 dim: 1 }
      layer { name: "slice" type: "Slice" bottom: "x" top: "a" top: "b" }
      layer { name: "concat" type: "Concat" bottom: "b" bottom: "a" top: "y" }
    inputs:
      x: {shape: [2, 4, 1, 1], ramp: [1, 1]}
    outputs: [y]
    expect:
      blobs: {y: [[[[3]], [[4]], [[1]], [[2]]], [[[7]], [[8]], [[5]], [[6]]]]}
    recorded: [caffe-1.0]

  - id: layers/fusion/slice-dim-in-the-middle
    why: The older field is read inside a net too.
    clauses: [LAY-ORDER, LAY-SLICE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "slice" type: "Slice" bottom: "x" top: "a" top: "b"
              slice_param { slice_dim: 2 } }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" top: "y"
              eltwise_param { coeff: 1 coeff: -2 } }
    inputs:
      x: {shape: [1, 2, 2, 2], ramp: [1, 1]}
    outputs: [y]
    expect:
      blobs: {y: [[[[-5, -6]], [[-9, -10]]]]}
    recorded: [caffe-1.0]

  - id: layers/fusion/conv-flatten-inner-product
    why: A runtime that keeps channels last has to restore Caffe's order.
    clauses: [LAY-ORDER, LAY-RESHAPE, LAY-INNER-PRODUCT]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "conv"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "flatten" type: "Flatten" bottom: "conv" top: "flat" }
      layer { name: "fc" type: "InnerProduct" bottom: "flat" top: "y"
              inner_product_param { num_output: 2 } }
    weights:
      conv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
      fc: [{shape: [2, 8], uniform: [-1, 1], seed: 3}, {shape: [2], uniform: [-1, 1], seed: 4}]
    inputs:
      x: {shape: [2, 2, 3, 3], uniform: [-2, 2], seed: 5}
    outputs: [y]
    expect:
      blobs: {y: [[-1.9198625, 1.2517039], [-4.2755566, 0.23856574]]}
    recorded: [caffe-1.0]

  - id: layers/fusion/conv-reshape-softmax
    why: A Reshape moves values between channels, as in a region proposal net.
    clauses: [LAY-ORDER, LAY-RESHAPE, LAY-SOFTMAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "conv"
              convolution_param { num_output: 4 kernel_size: 2 } }
      layer { name: "reshape" type: "Reshape" bottom: "conv" top: "pairs"
              reshape_param { shape { dim: 0 dim: 2 dim: -1 dim: 0 } } }
      layer { name: "softmax" type: "Softmax" bottom: "pairs" top: "y" }
    weights:
      conv:
        - {shape: [4, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [4], uniform: [-1, 1], seed: 2}
    inputs:
      x: {shape: [1, 2, 3, 3], uniform: [-2, 2], seed: 3}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 4, 2]
          values: [0.85877573, 0.6495513, 0.078924276, 0.46372625, 0.94811684, 0.52918696,
            0.2849806, 0.6621713, 0.1412243, 0.35044867, 0.92107576, 0.5362738, 0.051883098,
            0.4708131, 0.7150194, 0.3378287]
    recorded: [caffe-1.0]

  - id: layers/fusion/conv-argmax
    why: The last step of a segmentation net.
    clauses: [LAY-ORDER, LAY-ARGMAX]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "conv"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "argmax" type: "ArgMax" bottom: "conv" top: "y" argmax_param { axis: 1 } }
    weights:
      conv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
    inputs:
      x: {shape: [2, 2, 3, 3], uniform: [-2, 2], seed: 3}
    outputs: [y]
    expect:
      blobs: {y: [[[[1, 1], [1, 1]]], [[[0, 0], [0, 0]]]]}
    recorded: [caffe-1.0]

  - id: layers/fusion/small-classifier
    why: Convolution, pooling that rounds up, an inner product and a softmax.
    clauses: [LAY-ORDER]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 4 dim: 5 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "conv"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "relu" type: "ReLU" bottom: "conv" top: "conv" }
      layer { name: "pool" type: "Pooling" bottom: "conv" top: "pool"
              pooling_param { kernel_size: 2 stride: 2 } }
      layer { name: "fc" type: "InnerProduct" bottom: "pool" top: "fc"
              inner_product_param { num_output: 3 } }
      layer { name: "softmax" type: "Softmax" bottom: "fc" top: "y" }
    weights:
      conv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
      fc: [{shape: [3, 8], uniform: [-1, 1], seed: 3}, {shape: [3], uniform: [-1, 1], seed: 4}]
    inputs:
      x: {shape: [2, 2, 4, 5], uniform: [-2, 2], seed: 5}
    outputs: [y]
    expect:
      blobs:
        y: [[0.0009814979, 0.99899346, 2.499144e-05], [0.000121884215, 0.6804581, 0.31941998]]
    recorded: [caffe-1.0]

  - id: layers/fusion/inner-product-leaky-relu
    why: A ReLU that is fused into an InnerProduct keeps its slope.
    clauses: [LAY-ORDER, LAY-RELU]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 }
      layer { name: "fc" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 2 } }
      layer { name: "relu" type: "ReLU" bottom: "y" top: "y" relu_param { negative_slope: 0.2 } }
    weights:
      fc: [[[1, -2], [3, 1]], [1, -1]]
    inputs:
      x: [[1, 2], [-3, 1]]
    expect:
      blobs: {y: [[-0.4, 4], [-0.8, -1.8000001]]}
    recorded: [caffe-1.0]

  - id: layers/fusion/sum-leaky-relu
    why: A ReLU that is fused into a residual sum keeps its slope.
    clauses: [LAY-ORDER, LAY-RELU]
    prototxt: |
      input: "a" input_shape { dim: 1 dim: 2 }
      input: "b" input_shape { dim: 1 dim: 2 }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" top: "y" }
      layer { name: "relu" type: "ReLU" bottom: "y" top: "y" relu_param { negative_slope: 0.2 } }
    inputs:
      a: [[1, -5]]
      b: [[2, 1]]
    expect:
      blobs: {y: [[3, -0.8]]}
    recorded: [caffe-1.0]
