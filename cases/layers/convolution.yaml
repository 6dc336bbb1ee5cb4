# Convolution, Deconvolution and Im2col. Whole numbers keep every sum exact.
format: 1
suite: layers
cases:
  - id: layers/convolution/kernel-is-not-flipped
    why: A single 1 in the input shows the kernel, back to front.
    clauses: [LAY-CONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 2 bias_term: false } }
    weights:
      conv: [[[[[1, 2], [3, 4]]]]]
    inputs:
      x: [[[[0, 0, 0], [0, 1, 0], [0, 0, 0]]]]
    expect:
      blobs: {y: [[[[4, 3], [2, 1]]]]}
    recorded: [caffe-1.0]

  - id: layers/convolution/plain
    why: Two samples, three input channels, two outputs and a bias, on an oblong image.
    clauses: [LAY-CONV]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 4 dim: 5 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 3 } }
    weights:
      conv: [{shape: [2, 3, 3, 3], integers: [-4, 4], seed: 1}, [10, -20]]
    inputs:
      x: {shape: [2, 3, 4, 5], integers: [-9, 9], seed: 2}
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 3]
          values: [-40, -54, -26, 40, 50, 77, 15, 39, -76, -37, -25, 13, 80, -53, -72, -38, 135,
            -38, 86, 32, -66, -73, 32, 9]
    recorded: [caffe-1.0]

  - id: layers/convolution/fractions
    why: Values that half precision and integers cannot hold.
    clauses: [LAY-CONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 2 } }
    weights:
      conv:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
    inputs:
      x: {shape: [1, 2, 3, 4], uniform: [-2, 2], seed: 3}
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 3]
          values: [-1.753375, 0.46111768, -2.5842674, 0.39072058, 1.7487049, 2.1917868, 3.0871398,
            1.1934652, -0.16587073, 0.29017264, -1.3351458, 2.9400978]
    recorded: [caffe-1.0]

  - id: layers/convolution/as-many-outputs-as-inputs
    why: Weights with their first two axes swapped would have the same shape.
    clauses: [LAY-CONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 2 bias_term: false } }
    weights:
      conv: [{shape: [2, 2, 2, 2], integers: [-4, 4], seed: 1}]
    inputs:
      x: {shape: [1, 2, 3, 4], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[[[-24, 2, -3], [-61, 26, -13]], [[27, 12, 32], [14, 16, 20]]]]}
    recorded: [caffe-1.0]

  - id: layers/convolution/pointwise
    why: A 1 x 1 kernel, for which runtimes have a path of their own.
    clauses: [LAY-CONV]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 1 } }
    weights:
      conv: [{shape: [2, 3, 1, 1], integers: [-4, 4], seed: 1}, [1, -2]]
    inputs:
      x: {shape: [2, 3, 2, 3], integers: [-9, 9], seed: 2}
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 3]
          values: [15, 8, 25, -10, -33, -16, -6, -16, 17, -23, -7, -4, 43, 13, -24, -6, 9, -22, 6,
            3, -1, -11, 23, -1]
    recorded: [caffe-1.0]

  - id: layers/convolution/pointwise-strided
    why: A 1 x 1 kernel still strides.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 1 stride: 2 bias_term: false } }
    weights:
      conv: [{shape: [2, 2, 1, 1], integers: [-4, 4], seed: 1}]
    inputs:
      x: {shape: [1, 2, 4, 5], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[[[-16, -2, 12], [11, -7, 22]], [[17, 10, -24], [-19, 8, 25]]]]}
    recorded: [caffe-1.0]

  - id: layers/convolution/pointwise-padded
    why: Padding around a 1 x 1 kernel gives a border of the bias alone.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 1 pad: 1 } }
    weights:
      conv: [{shape: [1, 2, 1, 1], integers: [-4, 4], seed: 1}, [7]]
    inputs:
      x: {shape: [1, 2, 2, 3], integers: [-9, 9], seed: 2}
    expect:
      blobs:
        y:
          shape: [1, 1, 4, 5]
          values: [7, 7, 7, 7, 7, 7, 17, 22, -1, 7, 7, 20, -3, 2, 7, 7, 7, 7, 7, 7]
    recorded: [caffe-1.0]

  - id: layers/convolution/many-channels
    why: Channel counts that no vector width divides, with the usual 3 x 3 kernel.
    clauses: [LAY-CONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 67 dim: 2 dim: 2 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 9 kernel_size: 3 pad: 1 } }
    weights:
      conv:
        - {shape: [9, 67, 3, 3], integers: [-1, 1], seed: 1}
        - {shape: [9], integers: [-4, 4], seed: 2}
    inputs:
      x: {shape: [1, 67, 2, 2], integers: [-2, 2], seed: 3}
    # Winograd and FFT convolutions, which runtimes pick for this shape, round whole numbers too.
    tolerance: {absolute: 1e-3}
    expect:
      blobs:
        y:
          shape: [1, 9, 2, 2]
          values: [18, 18, -27, -15, 19, -6, 9, -25, 9, -7, 10, -20, -11, 0, 20, 23, -16, 11, 39, 9,
            -3, -24, -1, -2, 6, 8, -17, -12, -20, 33, -2, -25, -19, 0, 18, 31]
    recorded: [caffe-1.0]

  - id: layers/convolution/large-kernel
    why: The 7 x 7 kernel with stride 2 and pad 3 with which many nets begin.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 dim: 8 dim: 9 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 7 stride: 2 pad: 3 bias_term: false } }
    weights:
      conv: [{shape: [1, 3, 7, 7], integers: [-4, 4], seed: 1}]
    inputs:
      x: {shape: [1, 3, 8, 9], integers: [-9, 9], seed: 2}
    expect:
      blobs:
        y:
          shape: [1, 1, 4, 5]
          values: [-17, 80, 109, -97, 95, -136, 133, 147, -311, 137, 56, -102, 245, 166, 44, 122,
            -41, -52, -6, 29]
    recorded: [caffe-1.0]

  - id: layers/convolution/pad
    why: The border is 0, not a copy or a reflection of the edge.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 1 dim: 3 dim: 4 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 3 pad: 1 } }
    weights:
      conv: [{shape: [1, 1, 3, 3], integers: [-4, 4], seed: 1}, [1]]
    inputs:
      x: {shape: [2, 1, 3, 4], integers: [1, 9], seed: 2}
    expect:
      blobs:
        y:
          shape: [2, 1, 3, 4]
          values: [1, -5, 0, 9, 32, 53, 64, 19, 34, 38, 44, 14, -5, 7, 0, 2, 25, 48, 36, 20, 30, 29,
            18, 2]
    recorded: [caffe-1.0]

  - id: layers/convolution/pad-beyond-kernel
    why: A pad larger than the kernel makes the top larger than the bottom.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 2 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 2 pad: 2 } }
    weights:
      conv: [[[[[1, 2], [-3, 4]]]], [1]]
    inputs:
      x: {shape: [1, 1, 2, 3], integers: [-9, 9], seed: 1}
    expect:
      blobs:
        y:
          shape: [1, 1, 5, 6]
          values: [1, 1, 1, 1, 1, 1, 1, 5, 18, 22, -26, 1, 1, -1, 11, 47, -5, 1, 1, -1, -2, 10, 6,
            1, 1, 1, 1, 1, 1, 1]
    recorded: [caffe-1.0]

  - id: layers/convolution/stride-rounds-down
    why: Unlike pooling, convolution drops a last window that does not fit.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 6 dim: 8 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 3 stride: 2 bias_term: false } }
    weights:
      conv: [{shape: [1, 1, 3, 3], integers: [-4, 4], seed: 1}]
    inputs:
      x: {shape: [1, 1, 6, 8], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[[[1, 14, 0], [-59, -41, -16]]]]}
    recorded: [caffe-1.0]

  - id: layers/convolution/stride-and-pad
    why: The first window starts in the padding, even where the far padding is never read.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 6 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 3 stride: 2 pad: 1 bias_term: false } }
    weights:
      conv: [{shape: [1, 2, 3, 3], integers: [-4, 4], seed: 1}]
    inputs:
      x: {shape: [1, 2, 4, 6], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[[[6, -11, 18], [39, -21, 29]]]]}
    recorded: [caffe-1.0]

  - id: layers/convolution/stride-beyond-kernel
    why: Rows and columns between the windows are skipped.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 6 dim: 8 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 2 stride: 3 bias_term: false } }
    weights:
      conv: [[[[[1, 2], [-3, 4]]]]]
    inputs:
      x: {shape: [1, 1, 6, 8], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[[[47, -13, -14], [-20, -13, 0]]]]}
    recorded: [caffe-1.0]

  - id: layers/convolution/kernel-overhangs
    why: Division towards zero leaves one output for a kernel one larger than the input.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 4 stride: 2 bias_term: false } }
    weights:
      conv: [{shape: [2, 1, 4, 4], integers: [-4, 4], seed: 1}]
    inputs:
      x: {shape: [1, 1, 3, 3], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[[[10]], [[-11]]]]}
    recorded: [caffe-1.0]

  - id: layers/convolution/height-and-width
    why: The `_h` and `_w` fields differ for the kernel, the stride and the pad.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 5 dim: 4 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_h: 2 kernel_w: 3 stride_h: 2 stride_w: 1
              pad_h: 0 pad_w: 1 } }
    weights:
      conv: [{shape: [1, 2, 2, 3], integers: [-4, 4], seed: 1}, [1]]
    inputs:
      x: {shape: [1, 2, 5, 4], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[[[18, 32, 65, -4], [11, -34, -58, 39]]]]}
    recorded: [caffe-1.0]

  - id: layers/convolution/pad-h-alone
    why: The missing half of a pair is 0, not a copy of the other.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 4 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 2 pad_h: 1 bias_term: false } }
    weights:
      conv: [[[[[1, 2], [-3, 4]]]]]
    inputs:
      x: {shape: [1, 1, 3, 4], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[[[17, 21, -31], [34, 36, -14], [45, -7, 21], [8, 2, 2]]]]}
    recorded: [caffe-1.0]

  - id: layers/convolution/kernel-list
    why: Two kernel sizes are the height and then the width.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 4 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 1 kernel_size: 3 bias_term: false } }
    weights:
      conv: [{shape: [1, 2, 1, 3], integers: [-4, 4], seed: 1}]
    inputs:
      x: {shape: [1, 2, 4, 4], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[[[25, 22], [10, 20], [-22, -7], [56, -9]]]]}
    recorded: [caffe-1.0]

  - id: layers/convolution/stride-and-pad-lists
    why: Two strides and two pads are the height and then the width.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 5 dim: 5 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 3 stride: 1 stride: 2 pad: 0 pad: 1
              bias_term: false } }
    weights:
      conv: [{shape: [1, 1, 3, 3], integers: [-4, 4], seed: 1}]
    inputs:
      x: {shape: [1, 1, 5, 5], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[[[37, 11, -8], [23, -24, -9], [-18, 7, 13]]]]}
    recorded: [caffe-1.0]

  - id: layers/convolution/dilation
    why: Kernel offsets are two apart.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 2 dilation: 2 } }
    weights:
      conv: [{shape: [1, 2, 2, 2], integers: [-4, 4], seed: 1}, [1]]
    inputs:
      x: {shape: [1, 2, 4, 5], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[[[20, 13, -3], [-23, -57, -29]]]]}
    recorded: [caffe-1.0]

  - id: layers/convolution/dilation-list
    why: Two dilations are the height and then the width.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 5 dim: 5 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 2 dilation: 1 dilation: 3
              bias_term: false } }
    weights:
      conv: [[[[[1, 2], [-3, 4]]]]]
    inputs:
      x: {shape: [1, 1, 5, 5], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[[[-32, 6], [7, 9], [30, 19], [-4, 25]]]]}
    recorded: [caffe-1.0]

  - id: layers/convolution/dilation-stride-and-pad
    why: Neither the stride nor the pad is multiplied by the dilation.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 7 dim: 9 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 3 dilation: 2 stride: 2 pad: 1
              bias_term: false } }
    weights:
      conv: [{shape: [1, 1, 3, 3], integers: [-4, 4], seed: 1}]
    inputs:
      x: {shape: [1, 1, 7, 9], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[[[-9, -1, -14, -14], [33, 54, -8, -10], [-11, -16, 28, 14]]]]}
    recorded: [caffe-1.0]

  - id: layers/convolution/group
    why: Groups are runs of neighbouring channels, not every other channel.
    clauses: [LAY-CONV-GROUP]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 4 dim: 2 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 2 group: 2 } }
    weights:
      conv: [{shape: [6, 2, 2, 2], integers: [-4, 4], seed: 1}, {shape: [6], ramp: [1, 1]}]
    inputs:
      x: {shape: [2, 4, 2, 3], integers: [-9, 9], seed: 2}
    expect:
      blobs:
        y:
          shape: [2, 6, 1, 2]
          values: [55, -27, 9, 5, -9, 0, -19, -47, 5, -19, -9, -7, 24, -15, -28, -1, -54, -5, 116,
            6, 49, 47, -51, -35]
    recorded: [caffe-1.0]

  - id: layers/convolution/depthwise
    why: Each channel has a kernel of its own.
    clauses: [LAY-CONV-GROUP]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 3 kernel_size: 3 pad: 1 group: 3 } }
    weights:
      conv: [{shape: [3, 1, 3, 3], integers: [-4, 4], seed: 1}, {shape: [3], ramp: [1, 1]}]
    inputs:
      x: {shape: [2, 3, 2, 3], integers: [-9, 9], seed: 2}
    expect:
      blobs:
        y:
          shape: [2, 3, 2, 3]
          values: [17, 19, -18, 12, 14, 17, -8, -11, 10, 6, 5, 22, 33, 11, 35, 32, 0, 47, -5, 0, 10,
            -32, -54, -18, -28, -25, 25, 8, 25, 17, 9, -35, -7, -5, 60, -33]
    recorded: [caffe-1.0]

  - id: layers/convolution/depthwise-multiplier
    why: Two neighbouring outputs come from each input channel.
    clauses: [LAY-CONV-GROUP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 dim: 2 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 2 group: 3 bias_term: false } }
    weights:
      conv: [{shape: [6, 1, 2, 2], integers: [-4, 4], seed: 1}]
    inputs:
      x: {shape: [1, 3, 2, 3], integers: [-9, 9], seed: 2}
    expect:
      blobs:
        y: {shape: [1, 6, 1, 2], values: [36, -4, 23, -13, 0, -23, 5, 6, -35, 1, 22, -15]}
    recorded: [caffe-1.0]

  - id: layers/convolution/depthwise-dilated-strided
    why: A depthwise path has to honour the whole window too.
    clauses: [LAY-CONV-GROUP, LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 5 dim: 6 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 3 pad: 2 stride: 2 dilation: 2 group: 2
              bias_term: false } }
    weights:
      conv: [{shape: [2, 1, 3, 3], integers: [-4, 4], seed: 1}]
    inputs:
      x: {shape: [1, 2, 5, 6], integers: [-9, 9], seed: 2}
    expect:
      blobs:
        y:
          shape: [1, 2, 3, 3]
          values: [-14, 3, 26, 27, 11, -8, 26, -33, 5, 13, 53, -9, -9, 13, -27, 13, -22, 9]
    recorded: [caffe-1.0]

  - id: layers/convolution/pointwise-group
    why: A 1 x 1 kernel still has groups.
    clauses: [LAY-CONV-GROUP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 6 dim: 1 dim: 2 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 4 kernel_size: 1 group: 2 bias_term: false } }
    weights:
      conv: [{shape: [4, 3, 1, 1], integers: [-4, 4], seed: 1}]
    inputs:
      x: {shape: [1, 6, 1, 2], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[[[-10, 3]], [[-12, -16]], [[18, 17]], [[14, 10]]]]}
    recorded: [caffe-1.0]

  - id: layers/convolution/one-spatial-axis
    why: A bottom of three axes is convolved along its last.
    clauses: [LAY-CONV-AXES]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 6 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 3 stride: 2 pad: 1 } }
    weights:
      conv: [{shape: [2, 2, 3], integers: [-4, 4], seed: 1}, [1, -2]]
    inputs:
      x: {shape: [2, 2, 6], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[[31, 38, -17], [-11, 27, 33]], [[-15, 8, -34], [-2, -4, -12]]]}
    recorded: [caffe-1.0]

  - id: layers/convolution/three-spatial-axes
    why: Depth, height and width each have their own kernel size, stride and pad.
    clauses: [LAY-CONV-AXES]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 3 dim: 4 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 2 kernel_size: 1 kernel_size: 3
              stride: 1 stride: 2 stride: 1 pad: 0 pad: 0 pad: 1 } }
    weights:
      conv: [{shape: [1, 2, 2, 1, 3], integers: [-4, 4], seed: 1}, [1]]
    inputs:
      x: {shape: [1, 2, 3, 3, 4], integers: [-9, 9], seed: 2}
    expect:
      blobs:
        y:
          shape: [1, 1, 2, 2, 4]
          values: [45, -10, 4, 27, 15, 3, -40, 28, -16, 36, -37, 19, -5, 12, -5, -25]
    recorded: [caffe-1.0]

  - id: layers/convolution/no-spatial-axis
    why: With no axis after the channels, convolution is an inner product.
    clauses: [LAY-CONV-AXES]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 1 } }
    weights:
      conv: [{shape: [2, 3], integers: [-4, 4], seed: 1}, [1, -2]]
    inputs:
      x: {shape: [2, 3], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[21, -5], [-14, -9]]}
    recorded: [caffe-1.0]

  - id: layers/convolution/axis
    why: The two axes before the channels both count samples.
    clauses: [LAY-CONV-AXES]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 2 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 2 axis: 2 } }
    weights:
      conv: [{shape: [1, 3, 2, 2], integers: [-4, 4], seed: 1}, [1]]
    inputs:
      x: {shape: [2, 2, 3, 2, 3], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[[[[47, 4]]], [[[3, -86]]]], [[[[-28, 74]]], [[[-73, 6]]]]]}
    recorded: [caffe-1.0]

  - id: layers/convolution/force-nd
    why: The general code gives the same values on two axes.
    clauses: [LAY-CONV-AXES]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 2 pad: 1 stride: 2
              force_nd_im2col: true } }
    weights:
      conv: [{shape: [1, 2, 2, 2], integers: [-4, 4], seed: 1}, [1]]
    inputs:
      x: {shape: [1, 2, 3, 4], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[[[-1, 13, 3], [-14, 27, -1]]]]}
    recorded: [caffe-1.0]

  - id: layers/convolution/two-bottoms
    why: Each bottom has its own top, from the same weights.
    clauses: [LAY-CONV]
    prototxt: |
      input: "a" input_shape { dim: 1 dim: 2 dim: 2 dim: 3 }
      input: "b" input_shape { dim: 1 dim: 2 dim: 2 dim: 3 }
      layer { name: "conv" type: "Convolution" bottom: "a" bottom: "b" top: "y" top: "z"
              convolution_param { num_output: 1 kernel_size: 2 } }
    weights:
      conv: [{shape: [1, 2, 2, 2], integers: [-4, 4], seed: 1}, [1]]
    inputs:
      a: {shape: [1, 2, 2, 3], integers: [-9, 9], seed: 2}
      b: {shape: [1, 2, 2, 3], integers: [-9, 9], seed: 3}
    expect:
      blobs: {y: [[[[55, -27]]]], z: [[[[17, -9]]]]}
    recorded: [caffe-1.0]

  - id: layers/deconvolution/kernel-is-stamped
    why: A single 1 in the input leaves a copy of the kernel, the right way round.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 2 dim: 2 }
      layer { name: "deconv" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 2 bias_term: false } }
    weights:
      deconv: [[[[[1, 2], [3, 4]]]]]
    inputs:
      x: [[[[0, 1], [0, 0]]]]
    expect:
      blobs: {y: [[[[0, 1, 2], [0, 3, 4], [0, 0, 0]]]]}
    recorded: [caffe-1.0]

  - id: layers/deconvolution/plain
    why: Overlapping kernels add up, and the bias is added once.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 dim: 3 }
      layer { name: "deconv" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 2 } }
    weights:
      deconv: [{shape: [3, 2, 2, 2], integers: [-4, 4], seed: 1}, [10, -20]]
    inputs:
      x: {shape: [2, 3, 2, 3], integers: [-9, 9], seed: 2}
    expect:
      blobs:
        y:
          shape: [2, 2, 3, 4]
          values: [5, 22, 49, 23, 7, 26, -6, 9, 14, -34, -24, 3, -26, -17, -36, -48, 1, 37, 13, -23,
            -9, -23, -1, -8, -1, 37, 6, -20, 2, 38, -25, -20, 6, 17, 10, 0, -46, -54, -15, -22, -23,
            -100, -85, -2, -19, -14, -19, 1]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/as-many-outputs-as-inputs
    why: The first axis of the weights runs over the inputs.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 3 }
      layer { name: "deconv" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 1 bias_term: false } }
    weights:
      deconv: [{shape: [2, 2, 1, 1], values: [1, 2, -3, 4]}]
    inputs:
      x: {shape: [1, 2, 2, 3], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[[[-20, 5, 21], [-19, 5, -1]], [[30, 10, 2], [22, -10, 18]]]]}
    recorded: [caffe-1.0]

  - id: layers/deconvolution/stride-and-pad
    why: The pad is cut from both ends of the top.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 3 }
      layer { name: "deconv" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 4 stride: 2 pad: 1 } }
    weights:
      deconv: [{shape: [2, 1, 4, 4], integers: [-4, 4], seed: 1}, [1]]
    inputs:
      x: {shape: [1, 2, 2, 3], integers: [-9, 9], seed: 2}
    expect:
      blobs:
        y:
          shape: [1, 1, 4, 6]
          values: [-11, -18, -21, 34, 10, 7, 13, 0, -4, -24, 28, -15, 11, 14, 11, 16, -22, -15, 0,
            10, 14, 13, -14, 4]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/stride-beyond-kernel
    why: The gaps between kernels hold the bias alone.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 2 dim: 2 }
      layer { name: "deconv" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 2 stride: 3 } }
    weights:
      deconv: [[[[[1, 2], [-3, 4]]]], [7]]
    inputs:
      x: {shape: [1, 1, 2, 2], integers: [-9, 9], seed: 1}
    expect:
      blobs:
        y:
          shape: [1, 1, 5, 5]
          values: [8, 9, 7, 12, 17, 4, 11, 7, -8, 27, 7, 7, 7, 7, 7, 16, 25, 7, 6, 5, -20, 43, 7,
            10, 3]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/height-and-width
    why: Each side of the top follows from its own kernel size, stride and pad.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 3 }
      layer { name: "deconv" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_h: 2 kernel_w: 3 stride_h: 1 stride_w: 2
              pad_h: 0 pad_w: 1 bias_term: false } }
    weights:
      deconv: [{shape: [1, 1, 2, 3], integers: [-4, 4], seed: 1}]
    inputs:
      x: {shape: [1, 1, 3, 3], integers: [-9, 9], seed: 2}
    expect:
      blobs:
        y:
          shape: [1, 1, 4, 5]
          values: [4, 13, 10, 22, 4, 8, 15, -13, -11, -8, 3, 35, 14, 10, -7, -4, 3, -5, 15, 5]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/dilation
    why: Dilation spreads the kernel and so enlarges the top.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 2 dim: 3 }
      layer { name: "deconv" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 2 stride: 2 dilation: 3
              bias_term: false } }
    weights:
      deconv: [[[[[1, 2], [-3, 4]]]]]
    inputs:
      x: {shape: [1, 1, 2, 3], integers: [-9, 9], seed: 1}
    expect:
      blobs:
        y:
          shape: [1, 1, 6, 8]
          values: [1, 0, 5, 2, 9, 10, 0, 18, 0, 0, 0, 0, 0, 0, 0, 0, -1, 0, -1, -2, 5, -2, 0, 10,
            -3, 0, -15, 4, -27, 20, 0, 36, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 3, -4, -15, -4, 0, 20]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/group
    why: Each group of two inputs makes three outputs.
    clauses: [LAY-DECONV, LAY-CONV-GROUP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 1 dim: 2 }
      layer { name: "deconv" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 2 group: 2 } }
    weights:
      deconv: [{shape: [4, 3, 2, 2], integers: [-4, 4], seed: 1}, {shape: [6], ramp: [1, 1]}]
    inputs:
      x: {shape: [1, 4, 1, 2], integers: [-9, 9], seed: 2}
    expect:
      blobs:
        y:
          shape: [1, 6, 2, 3]
          values: [3, 10, 11, 7, 8, -19, 2, 12, 27, 12, 33, 17, -9, -29, -2, 1, -6, -7, 12, 34, 26,
            16, 19, 8, 33, 24, 3, -7, -8, 7, 22, 40, 24, 6, -10, -9]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/depthwise
    why: The usual way to upsample, with a kernel for each channel.
    clauses: [LAY-DECONV, LAY-CONV-GROUP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "deconv" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 4 stride: 2 pad: 1 group: 2
              bias_term: false } }
    weights:
      deconv: [{shape: [2, 1, 4, 4], integers: [-4, 4], seed: 1}]
    inputs:
      x: {shape: [1, 2, 2, 2], integers: [-9, 9], seed: 2}
    expect:
      blobs:
        y:
          shape: [1, 2, 4, 4]
          values: [4, 1, 10, 15, 10, 1, 25, 15, 4, -1, 4, 10, 6, -12, 17, -5, 16, 12, 24, 0, 28, 19,
            31, 10, -32, -12, -48, -3, -16, -10, -12, 0]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/three-spatial-axes
    why: Deconvolution takes any number of spatial axes.
    clauses: [LAY-DECONV, LAY-CONV-AXES]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 1 dim: 2 }
      layer { name: "deconv" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 2 stride: 1 stride: 2 stride: 1 } }
    weights:
      deconv: [{shape: [2, 1, 2, 2, 2], integers: [-4, 4], seed: 1}, [1]]
    inputs:
      x: {shape: [1, 2, 2, 1, 2], integers: [-9, 9], seed: 2}
    expect:
      blobs:
        y:
          shape: [1, 1, 3, 2, 3]
          values: [11, 4, 2, 13, 18, -7, -7, 11, 36, 15, 48, 10, -1, 0, 11, 3, -1, -14]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/axis
    why: The channels are the third axis, and one spatial axis follows.
    clauses: [LAY-DECONV, LAY-CONV-AXES]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 1 dim: 3 dim: 2 }
      layer { name: "deconv" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 2 axis: 2 } }
    weights:
      deconv: [{shape: [3, 2, 2], integers: [-4, 4], seed: 1}, [1, -2]]
    inputs:
      x: {shape: [2, 1, 3, 2], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[[[9, 3, 12], [16, 30, -10]]], [[[16, -7, 16], [2, 24, -8]]]]}
    recorded: [caffe-1.0]

  - id: layers/im2col/plain
    why: Channels run over the input channel, then the kernel row, then its column.
    clauses: [LAY-IM2COL]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 3 }
      layer { name: "im2col" type: "Im2col" bottom: "x" top: "y"
              convolution_param { kernel_size: 2 } }
    inputs:
      x: {shape: [2, 2, 2, 3], ramp: [1, 1]}
    expect:
      blobs:
        y:
          shape: [2, 8, 1, 2]
          values: [1, 2, 2, 3, 4, 5, 5, 6, 7, 8, 8, 9, 10, 11, 11, 12, 13, 14, 14, 15, 16, 17, 17,
            18, 19, 20, 20, 21, 22, 23, 23, 24]
    recorded: [caffe-1.0]

  - id: layers/im2col/window
    why: The pad, stride and dilation are those of a convolution.
    clauses: [LAY-IM2COL, LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 5 }
      layer { name: "im2col" type: "Im2col" bottom: "x" top: "y"
              convolution_param { kernel_h: 2 kernel_w: 1 pad: 1 stride: 2 dilation: 2 } }
    inputs:
      x: {shape: [1, 1, 4, 5], ramp: [1, 1]}
    expect:
      blobs: {y: [[[[0, 0, 0, 0], [0, 7, 9, 0]], [[0, 7, 9, 0], [0, 17, 19, 0]]]]}
    recorded: [caffe-1.0]

  - id: layers/im2col/axis
    why: One spatial axis, after channels on the third.
    clauses: [LAY-IM2COL, LAY-CONV-AXES]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 3 }
      layer { name: "im2col" type: "Im2col" bottom: "x" top: "y"
              convolution_param { kernel_size: 2 axis: 2 } }
    inputs:
      x: {shape: [1, 2, 2, 3], ramp: [1, 1]}
    expect:
      blobs:
        y: {shape: [1, 2, 4, 2], values: [1, 2, 2, 3, 4, 5, 5, 6, 7, 8, 8, 9, 10, 11, 11, 12]}
    recorded: [caffe-1.0]

  - id: layers/im2col/height-and-width
    why: Im2col reads the `_h` and `_w` fields of the stride and the pad too.
    clauses: [LAY-IM2COL, LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 3 }
      layer { name: "im2col" type: "Im2col" bottom: "x" top: "y"
              convolution_param { kernel_size: 2 stride_h: 2 stride_w: 1 pad_h: 1 pad_w: 0 } }
    inputs:
      x: {shape: [1, 1, 3, 3], ramp: [1, 1]}
    expect:
      blobs:
        y: {shape: [1, 4, 2, 2], values: [0, 0, 4, 5, 0, 0, 5, 6, 1, 2, 7, 8, 2, 3, 8, 9]}
    recorded: [caffe-1.0]

  - id: layers/convolution/large-image
    why: An image that spans many tiles of any size, with each row summed to keep the answer short.
    clauses: [LAY-CONV, LAY-REDUCTION]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 37 dim: 71 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "conv"
              convolution_param { num_output: 1 kernel_size: 3 pad: 1 } }
      layer { name: "reduction" type: "Reduction" bottom: "conv" top: "y"
              reduction_param { operation: ASUM axis: 3 } }
    weights:
      conv: [{shape: [1, 2, 3, 3], integers: [-4, 4], seed: 1}, [1]]
    inputs:
      x: {shape: [1, 2, 37, 71], integers: [-3, 3], seed: 2}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 1, 37]
          values: [779, 977, 863, 988, 1081, 1043, 872, 1023, 1009, 1050, 990, 846, 971, 936, 942,
            1003, 977, 1011, 1032, 905, 954, 963, 978, 917, 927, 1129, 974, 791, 849, 850, 917,
            1102, 1129, 865, 1158, 974, 791]
    recorded: [caffe-1.0]

  - id: layers/convolution/large-batch
    why: More samples than a runtime may take in one block.
    clauses: [LAY-CONV]
    prototxt: |
      input: "x" input_shape { dim: 67 dim: 2 dim: 2 dim: 2 }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 2 } }
    weights:
      conv: [{shape: [1, 2, 2, 2], integers: [-4, 4], seed: 1}, [1]]
    inputs:
      x: {shape: [67, 2, 2, 2], integers: [-9, 9], seed: 2}
    expect:
      blobs:
        y:
          shape: [67, 1, 1, 1]
          values: [26, 12, -8, 39, 32, -25, 1, 5, 5, 38, 18, -8, -6, 29, 17, -43, -17, 32, 44, -11,
            -61, -3, -15, 6, -10, -12, -2, 7, 5, -27, 3, 2, -34, 24, 40, -7, -10, -91, 30, -36, -10,
            -17, -12, 8, -60, -26, 5, 22, 7, -19, 13, 1, 37, -28, 14, 38, 11, 55, 54, -8, 68, 0,
            -12, 41, -23, -32, -36]
    recorded: [caffe-1.0]
