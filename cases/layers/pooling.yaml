# Pooling and SPP.
format: 1
suite: layers
cases:
  - id: layers/pooling/max-plain
    why: MAX is the default, for each channel of each sample.
    clauses: [LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 4 dim: 6 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 stride: 2 } }
    inputs:
      x: {shape: [2, 2, 4, 6], integers: [-99, 99], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 3]
          values: [75, 94, 52, 76, -13, 63, 19, 43, 99, 49, 73, 72, 82, 21, 91, 5, 50, 64, 94, 30,
            77, 88, 90, 47]
    recorded: [caffe-1.0]

  - id: layers/pooling/default-stride
    why: The stride is 1 unless given, not the size of the kernel.
    clauses: [LAY-POOL-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 4 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: MAX kernel_size: 2 } }
    inputs:
      x: {shape: [1, 1, 3, 4], integers: [-99, 99], seed: 1}
    expect:
      blobs: {y: [[[[52, 94, 94], [59, 75, 75]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling/max-rounds-up
    why: The last window overhangs, and what it overhangs is not 0.
    clauses: [LAY-POOL-WINDOW, LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 6 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: MAX kernel_size: 3 stride: 2 } }
    inputs:
      x: {shape: [1, 2, 4, 6], integers: [-99, -1], seed: 1}
    expect:
      blobs:
        y: {shape: [1, 2, 2, 3], values: [-3, -3, -19, -12, -36, -19, -19, -14, -1, -13, -13, -14]}
    recorded: [caffe-1.0]

  - id: layers/pooling/max-pad
    why: Among negative values, padding must not win.
    clauses: [LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 4 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: MAX kernel_size: 3 pad: 1 } }
    inputs:
      x: {shape: [1, 1, 3, 4], integers: [-99, -1], seed: 1}
    expect:
      blobs: {y: [[[[-24, -3, -3, -3], [-21, -3, -3, -3], [-21, -13, -13, -13]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling/max-pad-rounds-up
    why: With padding, a last window that starts inside the input is kept.
    clauses: [LAY-POOL-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 6 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: MAX kernel_size: 3 stride: 2 pad: 1 } }
    inputs:
      x: {shape: [1, 1, 4, 6], integers: [-99, 99], seed: 1}
    expect:
      blobs: {y: [[[[75, 94, 59, 52], [76, 76, 63, 63], [76, 76, -1, -75]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling/max-last-window-dropped
    why: A last window that would start in the padding is dropped.
    clauses: [LAY-POOL-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 5 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: MAX kernel_size: 2 stride: 2 pad: 1 } }
    inputs:
      x: {shape: [1, 1, 3, 5], integers: [-99, 99], seed: 1}
    expect:
      blobs: {y: [[[[13, 94, -11], [52, 75, 59]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling/pad-on-the-other-axis
    why: Padding the height also drops an empty last window of the width.
    clauses: [LAY-POOL-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: MAX kernel_h: 2 kernel_w: 1 stride: 2 pad_h: 1 pad_w: 0 } }
    inputs:
      x: {shape: [1, 1, 4, 4], integers: [-99, 99], seed: 1}
    expect:
      blobs: {y: [[[[13, 94], [-11, 75], [-9, -13]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling/max-empty-window
    why: With no padding, a window beyond the input is kept and gives -FLT_MAX.
    clauses: [LAY-POOL-WINDOW, LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 4 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: MAX kernel_size: 1 stride: 2 } }
    inputs:
      x: {shape: [1, 1, 3, 4], ramp: [1, 1]}
    expect:
      blobs: {y: [[[[1, 3, -3.4028235e+38], [9, 11, -3.4028235e+38]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling/max-height-and-width
    why: The window is oblong, and is padded and strided down the height alone.
    clauses: [LAY-POOL-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 6 dim: 4 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: MAX kernel_h: 3 kernel_w: 2 stride_h: 2 stride_w: 1 pad_h: 1
              pad_w: 0 } }
    inputs:
      x: {shape: [1, 1, 6, 4], integers: [-99, 99], seed: 1}
    expect:
      blobs: {y: [[[[52, 94, 94], [59, 75, 75], [63, 63, 76], [-83, -1, -1]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling/max-global
    why: The window is the whole of an oblong plane.
    clauses: [LAY-POOL-WINDOW, LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 dim: 5 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: MAX global_pooling: true } }
    inputs:
      x: {shape: [2, 3, 2, 5], integers: [-99, -1], seed: 1}
    expect:
      blobs: {y: [[[[-3]], [[-12]], [[-1]]], [[[-19]], [[-9]], [[-5]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling/max-very-negative
    why: The maximum starts from -FLT_MAX, not from some large number.
    clauses: [LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 2 dim: 4 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: MAX kernel_size: 2 stride: 2 } }
    inputs:
      x: [[[[-3e+38, -2e+38, -.inf, -.inf], [-1e+38, -3e+38, -.inf, -.inf]]]]
    expect:
      blobs: {y: [[[[-1e+38, -3.4028235e+38]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling/max-nan
    why: NaN is passed over, wherever it stands in the window.
    clauses: [LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 2 dim: 4 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: MAX kernel_size: 2 stride: 2 } }
    inputs:
      x: [[[[.nan, 1, 3, 4], [2, -1, -5, .nan]]]]
    expect:
      blobs: {y: [[[[2, 4]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling/mask
    why: Indices count within each plane, not within the sample or the window.
    clauses: [LAY-POOL-MASK]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 4 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y" top: "mask"
              pooling_param { pool: MAX kernel_size: 2 stride: 2 } }
    inputs:
      x: {shape: [2, 2, 3, 4], integers: [-99, 99], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 2]
          values: [52, 94, 59, 21, 63, 76, -83, -1, 99, 43, -12, 6, 72, 63, 73, -35]
        mask: {shape: [2, 2, 2, 2], values: [5, 2, 9, 11, 5, 7, 9, 10, 5, 3, 9, 11, 4, 2, 8, 10]}
    recorded: [caffe-1.0]

  - id: layers/pooling/mask-ties
    why: The first of equal values, row by row, is taken.
    clauses: [LAY-POOL-MASK]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 2 dim: 4 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y" top: "mask"
              pooling_param { pool: MAX kernel_size: 2 stride: 2 } }
    inputs:
      x: [[[[1, 1, 0, 5], [1, 1, 5, 5]]]]
    expect:
      blobs: {y: [[[[1, 5]]]], mask: [[[[0, 3]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling/mask-pad
    why: Indices count in the input, without its padding.
    clauses: [LAY-POOL-MASK]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 5 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y" top: "mask"
              pooling_param { pool: MAX kernel_size: 3 stride: 2 pad: 1 } }
    inputs:
      x: {shape: [1, 1, 3, 5], integers: [-99, -1], seed: 1}
    expect:
      blobs: {y: [[[[-13, -3, -21], [-13, -13, -21]]]], mask: [[[[6, 2, 9], [6, 6, 9]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling/mask-empty-window
    why: A window with no input has the index -1.
    clauses: [LAY-POOL-MASK]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 4 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y" top: "mask"
              pooling_param { pool: MAX kernel_size: 1 stride: 2 } }
    inputs:
      x: {shape: [1, 1, 1, 4], ramp: [1, 1]}
    expect:
      blobs: {y: [[[[1, 3, -3.4028235e+38]]]], mask: [[[[0, 2, -1]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling/ave-plain
    why: Each channel of each sample is averaged on its own.
    clauses: [LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 4 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: AVE kernel_size: 2 stride: 2 } }
    inputs:
      x: {shape: [2, 2, 2, 4], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[[[2.5, 3.75]], [[0.5, -1.75]]], [[[-1.75, 0.75]], [[-3.25, 2]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling/ave-rounds-up
    why: An overhanging window is divided by the part that is inside.
    clauses: [LAY-POOL-WINDOW, LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 6 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: AVE kernel_size: 3 stride: 2 } }
    inputs:
      x: {shape: [1, 1, 4, 6], ramp: [1, 1]}
    expect:
      blobs: {y: [[[[8, 10, 11.5], [17, 19, 20.5]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling/ave-pad
    why: Padding counts in the divisor.
    clauses: [LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 4 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: AVE kernel_size: 3 pad: 1 } }
    inputs:
      x: {shape: [1, 1, 3, 4], ramp: [1, 1]}
    expect:
      blobs:
        y:
          shape: [1, 1, 3, 4]
          values: [1.5555556, 2.6666667, 3.3333333, 2.4444444, 3.6666667, 6, 7, 5, 3.3333333,
            5.3333335, 6, 4.2222223]
    recorded: [caffe-1.0]

  - id: layers/pooling/ave-pad-rounds-up
    why: The last window covers input, padding and beyond; only the last is left out of the divisor.
    clauses: [LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 6 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: AVE kernel_size: 3 stride: 2 pad: 1 } }
    inputs:
      x: {shape: [1, 1, 4, 6], ramp: [1, 1]}
    expect:
      blobs: {y: [[[[2, 4, 5.3333335, 3], [9, 15, 17, 9], [6.5, 10.5, 11.5, 6]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling/ave-last-window-dropped
    why: AVE too drops a last window that would hold padding alone.
    clauses: [LAY-POOL-WINDOW, LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 5 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: AVE kernel_size: 2 stride: 2 pad: 1 } }
    inputs:
      x: {shape: [1, 1, 3, 5], ramp: [1, 1]}
    expect:
      blobs: {y: [[[[0.25, 1.25, 2.25], [4.25, 10, 12]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling/ave-height-and-width
    why: Each axis has its own share of the divisor.
    clauses: [LAY-POOL-WINDOW, LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 5 dim: 6 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: AVE kernel_h: 2 kernel_w: 3 stride_h: 2 stride_w: 3 pad_h: 0
              pad_w: 1 } }
    inputs:
      x: {shape: [1, 1, 5, 6], ramp: [1, 1]}
    expect:
      blobs: {y: [[[[3, 7, 4.5], [11, 19, 10.5], [17, 28, 15]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling/ave-kernel-beyond-input
    why: A kernel larger than the input is divided by the input's area.
    clauses: [LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 3 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: AVE kernel_size: 4 stride: 2 } }
    inputs:
      x: {shape: [1, 2, 3, 3], ramp: [1, 1]}
    expect:
      blobs: {y: [[[[5]], [[14]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling/ave-empty-window
    why: A window of no area gives NaN.
    clauses: [LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 4 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: AVE kernel_size: 1 stride: 2 } }
    inputs:
      x: {shape: [1, 1, 1, 4], ramp: [1, 1]}
    expect:
      blobs: {y: [[[[1, 3, nan]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling/ave-global
    why: The divisor is the area of an oblong plane.
    clauses: [LAY-POOL-WINDOW, LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 dim: 5 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: AVE global_pooling: true } }
    inputs:
      x: {shape: [2, 3, 2, 5], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 3, 1, 1]
          values: [0.5659142, 0.24971786, -0.6512147, 0.23285875, 0.5844342, -0.08913344]
    recorded: [caffe-1.0]

  - id: layers/pooling/ave-global-large
    why: A plane of more values than a byte can count.
    clauses: [LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 19 dim: 23 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: AVE global_pooling: true } }
    inputs:
      x: {shape: [1, 2, 19, 23], integers: [0, 9], seed: 1}
    expect:
      blobs: {y: [[[[4.3775744]], [[4.276888]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling/stochastic
    why: The net loads, and its forward pass aborts.
    clauses: [LAY-POOL-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 2 dim: 2 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: STOCHASTIC kernel_size: 2 } }
    inputs:
      x: {shape: [1, 1, 2, 2], ramp: [1, 1]}
    expect:
      rejected: Stochastic pooling is not implemented on the CPU.
    recorded: [caffe-1.0]

  - id: layers/pooling/floor-max
    why: Rounding down drops the last row and column.
    clauses: [LAY-POOL-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 5 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: MAX kernel_size: 2 stride: 2 round_mode: FLOOR } }
    inputs:
      x: [[[[1, 2, 3, 4, 5], [6, 7, 8, 9, 10], [11, 12, 13, 14, 15]]]]
    dialects: [caffe-master]
    expect:
      blobs:
        y: [[[[7, 9]]]]

  - id: layers/pooling/floor-ave-pad
    why: Rounding down leaves two windows of the three, and padding still counts.
    clauses: [LAY-POOL-WINDOW, LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 2 dim: 4 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: AVE kernel_size: 3 stride: 2 pad: 1 round_mode: FLOOR } }
    inputs:
      x: [[[[9, 18, 27, 36], [9, 9, 9, 9]]]]
    dialects: [caffe-master]
    expect:
      blobs:
        y: [[[[5, 12]]]]

  - id: layers/pooling/ceil-stated
    why: Saying CEIL is the same as saying nothing.
    clauses: [LAY-POOL-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 5 }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: MAX kernel_size: 2 stride: 2 round_mode: CEIL } }
    inputs:
      x: [[[[1, 2, 3, 4, 5], [6, 7, 8, 9, 10], [11, 12, 13, 14, 15]]]]
    dialects: [caffe-master]
    expect:
      blobs:
        y: [[[[7, 9, 10], [12, 14, 15]]]]

  - id: layers/spp/one-level
    why: A single level is global pooling, and keeps four axes.
    clauses: [LAY-SPP]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 4 }
      layer { name: "spp" type: "SPP" bottom: "x" top: "y" spp_param { pyramid_height: 1 } }
    inputs:
      x: {shape: [2, 2, 3, 4], integers: [-99, 99], seed: 1}
    expect:
      blobs: {y: [[[[94]], [[76]]], [[[99]], [[73]]]]}
    recorded: [caffe-1.0]

  - id: layers/spp/max
    why: Levels follow one another, each with all of its channels.
    clauses: [LAY-SPP]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 4 dim: 6 }
      layer { name: "spp" type: "SPP" bottom: "x" top: "y" spp_param { pyramid_height: 2 } }
    inputs:
      x: {shape: [2, 2, 4, 6], integers: [-99, 99], seed: 1}
    expect:
      blobs:
        y: [[94, 99, 94, 59, 76, 63, 19, 99, 73, 72], [91, 94, 82, 91, 50, 64, 94, 77, 88, 90]]
    recorded: [caffe-1.0]

  - id: layers/spp/uneven
    why: Sizes that the bins do not divide are padded, and the third level has 4 x 4 bins.
    clauses: [LAY-SPP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 7 dim: 10 }
      layer { name: "spp" type: "SPP" bottom: "x" top: "y" spp_param { pyramid_height: 3 } }
    inputs:
      x: {shape: [1, 1, 7, 10], integers: [-99, -1], seed: 1}
    expect:
      blobs:
        y:
          - [-1, -3, -1, -6, -5, -26, -3, -13, -21, -40, -47, -19, -1, -14, -13, -16, -9, -47, -6,
             -39, -5]
    recorded: [caffe-1.0]

  - id: layers/spp/ave
    why: The padding of an uneven level counts in its averages.
    clauses: [LAY-SPP, LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 5 }
      layer { name: "spp" type: "SPP" bottom: "x" top: "y"
              spp_param { pyramid_height: 2 pool: AVE } }
    inputs:
      x: {shape: [1, 2, 3, 5], ramp: [1, 1]}
    expect:
      blobs: {y: [[8, 23, 0.5, 2, 6, 11.5, 5.5, 9.5, 16, 26.5]]}
    recorded: [caffe-1.0]
