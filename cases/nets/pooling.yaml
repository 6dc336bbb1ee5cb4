# yaml-language-server: $schema=../schema.json
# Pooling and spatial pyramid pooling.
# A row is [name, type, bottoms, {top: shape}, parameter shapes].
format: 1
suite: nets
tags: [pooling]
cases:
  - id: nets/pooling/rounds-up
    why: A partial window is kept on the odd side, and none is added on the even.
    clauses: [NET-POOL]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 stride: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 7, 8]}]
        - [pooling, Pooling, [x], {y: [2, 3, 4, 4]}]
    recorded: [caffe-1.0]

  - id: nets/pooling/stride-defaults-to-one
    why: The stride is 1 unless given, and not the kernel size.
    clauses: [NET-POOL]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 3 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 7, 8]}]
        - [pooling, Pooling, [x], {y: [2, 3, 5, 6]}]
    recorded: [caffe-1.0]

  - id: nets/pooling/average-rounds-up
    why: Average pooling rounds up as well.
    clauses: [NET-POOL]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 112 dim: 112 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: AVE kernel_size: 3 stride: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [1, 1, 112, 112]}]
        - [pooling, Pooling, [x], {y: [1, 1, 56, 56]}]
    recorded: [caffe-1.0]

  - id: nets/pooling/padded-window-kept
    why: A last window that starts inside the image is kept.
    clauses: [NET-POOL]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 6 dim: 6 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 3 stride: 2 pad: 1 } }
    expect:
      layers:
        - [in, Input, [], {x: [1, 1, 6, 6]}]
        - [pooling, Pooling, [x], {y: [1, 1, 4, 4]}]
    recorded: [caffe-1.0]

  - id: nets/pooling/padded-window-dropped
    why: Five pixels padded by one give three windows of two, as a fourth would start in the
      padding.
    clauses: [NET-POOL]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 5 dim: 5 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 stride: 2 pad: 1 } }
    expect:
      layers:
        - [in, Input, [], {x: [1, 1, 5, 5]}]
        - [pooling, Pooling, [x], {y: [1, 1, 3, 3]}]
    recorded: [caffe-1.0]

  - id: nets/pooling/unpadded-window-outside
    why: With no padding, a window that starts past the image is kept.
    clauses: [NET-POOL]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 4 dim: 4 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 1 stride: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [1, 1, 4, 4]}]
        - [pooling, Pooling, [x], {y: [1, 1, 3, 3]}]
    recorded: [caffe-1.0]

  - id: nets/pooling/padding-on-other-axis
    why: Padding on one axis turns the dropping on for both.
    clauses: [NET-POOL]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 4 dim: 4 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_h: 3 kernel_w: 1 stride: 2 pad_h: 1 pad_w: 0 } }
    expect:
      layers:
        - [in, Input, [], {x: [1, 1, 4, 4]}]
        - [pooling, Pooling, [x], {y: [1, 1, 3, 2]}]
    recorded: [caffe-1.0]

  - id: nets/pooling/height-and-width
    why: Kernel, stride and padding each differ by axis.
    clauses: [NET-POOL]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 9 dim: 12 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_h: 2 kernel_w: 5 stride_h: 3 stride_w: 2 pad_h: 1 pad_w: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [1, 1, 9, 12]}]
        - [pooling, Pooling, [x], {y: [1, 1, 4, 7]}]
    recorded: [caffe-1.0]

  - id: nets/pooling/kernel-just-too-large
    why: Rounding up gives 1 when the kernel overhangs by less than a stride.
    clauses: [NET-POOL]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 6 dim: 6 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 7 stride: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [1, 1, 6, 6]}]
        - [pooling, Pooling, [x], {y: [1, 1, 1, 1]}]
    recorded: [caffe-1.0]

  - id: nets/pooling/kernel-leaves-nothing
    why: A kernel one too large at stride 1 gives an empty top, which loads.
    clauses: [NET-POOL]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 6 dim: 6 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 7 } }
    expect:
      layers:
        - [in, Input, [], {x: [1, 1, 6, 6]}]
        - [pooling, Pooling, [x], {y: [1, 1, 0, 0]}]
    recorded: [caffe-1.0]

  - id: nets/pooling/kernel-far-too-large
    why: A kernel two too large at stride 1 gives a negative size.
    clauses: [NET-POOL]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 5 dim: 5 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 7 } }
    expect: {rejected: the output would be -1 x -1}
    recorded: [caffe-1.0]

  - id: nets/pooling/float32-division
    why: The size is worked out in float32, which loses the odd pixel past 2^24.
    clauses: [NET-POOL]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 1 dim: 16777218 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 1 stride: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [1, 1, 1, 16777218]}]
        - [pooling, Pooling, [x], {y: [1, 1, 1, 8388609]}]
    recorded: [caffe-1.0]

  - id: nets/pooling/global
    why: Global pooling gives 1 x 1 for any rectangle, and keeps four axes.
    clauses: [NET-POOL]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: AVE global_pooling: true } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 7, 8]}]
        - [pooling, Pooling, [x], {y: [2, 3, 1, 1]}]
    recorded: [caffe-1.0]

  - id: nets/pooling/mask
    why: MAX pooling may have a mask of the same shape.
    clauses: [NET-POOL-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y" top: "mask"
              pooling_param { kernel_size: 2 stride: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 7, 8]}]
        - [pooling, Pooling, [x], {y: [2, 3, 4, 4], mask: [2, 3, 4, 4]}]
    recorded: [caffe-1.0]

  - id: nets/pooling/stochastic
    why: Stochastic pooling sets up, though it has no CPU pass.
    clauses: [NET-POOL-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: STOCHASTIC kernel_size: 2 stride: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 7, 8]}]
        - [pooling, Pooling, [x], {y: [2, 3, 4, 4]}]
    recorded: [caffe-1.0]

  - id: nets/pooling/round-mode-floor
    why: Only master can round down.
    clauses: [NET-POOL]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 stride: 2 round_mode: FLOOR } }
    expect:
      caffe-1.0: {rejected: "1.0 has no round_mode"}
      caffe-master:
        layers:
          - [in, Input, [], {x: [2, 3, 7, 8]}]
          - [pooling, Pooling, [x], {y: [2, 3, 3, 4]}]
    recorded: [caffe-1.0]

  - id: nets/pooling/round-mode-ceil
    why: Stating the default rounding is already too much for 1.0.
    clauses: [NET-POOL]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 stride: 2 round_mode: CEIL } }
    expect:
      caffe-1.0: {rejected: "1.0 has no round_mode"}
      caffe-master:
        layers:
          - [in, Input, [], {x: [2, 3, 7, 8]}]
          - [pooling, Pooling, [x], {y: [2, 3, 4, 4]}]
    recorded: [caffe-1.0]

  - id: nets/pooling/three-axes
    why: There is no 1-D pooling.
    clauses: [NET-POOL-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 } }
    expect: {rejected: Pooling takes four axes}
    recorded: [caffe-1.0]

  - id: nets/pooling/five-axes
    why: There is no 3-D pooling.
    clauses: [NET-POOL-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 2 dim: 4 dim: 4 dim: 4 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 } }
    expect: {rejected: Pooling takes four axes}
    recorded: [caffe-1.0]

  - id: nets/pooling/no-kernel
    why: Leaving the kernel out does not mean global pooling.
    clauses: [NET-POOL-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y" pooling_param { pool: AVE } }
    expect: {rejected: no kernel size is given}
    recorded: [caffe-1.0]

  - id: nets/pooling/zero-kernel
    why: A pooling kernel must be positive.
    clauses: [NET-POOL-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 0 } }
    expect: {rejected: the kernel is 0}
    recorded: [caffe-1.0]

  - id: nets/pooling/half-a-kernel
    why: Pooling needs kernel_w beside kernel_h.
    clauses: [NET-POOL-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y" pooling_param { kernel_h: 2 } }
    expect: {rejected: the kernel has no width}
    recorded: [caffe-1.0]

  - id: nets/pooling/both-kernel-forms
    why: Pooling takes one form of kernel only.
    clauses: [NET-POOL-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 kernel_h: 2 kernel_w: 2 } }
    expect: {rejected: the kernel is given in two ways}
    recorded: [caffe-1.0]

  - id: nets/pooling/kernel-list
    why: Unlike that of Convolution, this kernel_size is not a list.
    clauses: [NET-POOL-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 kernel_size: 3 } }
    expect: {rejected: kernel_size is given twice}
    recorded: [caffe-1.0]

  - id: nets/pooling/half-a-pad
    why: Unlike Convolution, Pooling refuses a pad_h alone.
    clauses: [NET-POOL-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 3 pad_h: 1 } }
    expect: {rejected: pad_w is missing}
    recorded: [caffe-1.0]

  - id: nets/pooling/half-a-stride
    why: Pooling needs stride_w beside stride_h.
    clauses: [NET-POOL-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 stride_h: 2 } }
    expect: {rejected: stride_w is missing}
    recorded: [caffe-1.0]

  - id: nets/pooling/pad-equals-kernel
    why: Padding must be less than the kernel.
    clauses: [NET-POOL-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 pad: 2 } }
    expect: {rejected: the padding is as large as the kernel}
    recorded: [caffe-1.0]

  - id: nets/pooling/padded-stochastic
    why: Stochastic pooling cannot pad.
    clauses: [NET-POOL-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: STOCHASTIC kernel_size: 3 pad: 1 } }
    expect: {rejected: only MAX and AVE can pad}
    recorded: [caffe-1.0]

  - id: nets/pooling/global-with-kernel
    why: Global pooling does not ignore a kernel.
    clauses: [NET-POOL-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { global_pooling: true kernel_size: 7 } }
    expect: {rejected: global pooling takes no kernel}
    recorded: [caffe-1.0]

  - id: nets/pooling/global-with-stride
    why: Global pooling does not ignore a stride.
    clauses: [NET-POOL-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { global_pooling: true stride: 2 } }
    expect: {rejected: global pooling needs a stride of 1}
    recorded: [caffe-1.0]

  - id: nets/pooling/global-with-pad
    why: Global pooling does not ignore padding.
    clauses: [NET-POOL-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { global_pooling: true pad: 1 } }
    expect: {rejected: global pooling takes no padding}
    recorded: [caffe-1.0]

  - id: nets/pooling/pad-above-half-the-kernel
    why: Padding may pass half the kernel, which other runtimes refuse.
    clauses: [NET-POOL-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 3 pad: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 7, 8]}]
        - [pooling, Pooling, [x], {y: [2, 3, 9, 10]}]
    recorded: [caffe-1.0]

  - id: nets/pooling/mask-of-an-average
    why: Average pooling has no mask.
    clauses: [NET-POOL-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y" top: "mask"
              pooling_param { pool: AVE kernel_size: 2 } }
    expect: {rejected: AVE pooling makes one top}
    recorded: [caffe-1.0]

  - id: nets/pooling/pyramid-of-one
    why: A pyramid of one level is not flattened.
    clauses: [NET-SPP]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 7 dim: 8 } } }
      layer { name: "spp" type: "SPP" bottom: "x" top: "y" spp_param { pyramid_height: 1 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 7, 8]}]
        - [spp, SPP, [x], {y: [2, 3, 1, 1]}]
    recorded: [caffe-1.0]

  - id: nets/pooling/pyramid-of-three
    why: Three levels give 1 + 4 + 16 bins for each channel.
    clauses: [NET-SPP]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 13 dim: 15 } } }
      layer { name: "spp" type: "SPP" bottom: "x" top: "y" spp_param { pyramid_height: 3 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 13, 15]}]
        - [spp, SPP, [x], {y: [2, 63]}]
    recorded: [caffe-1.0]

  - id: nets/pooling/pyramid-too-fine
    why: Four bins across five pixels need padding as large as the kernel.
    clauses: [NET-SPP]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 5 dim: 5 } } }
      layer { name: "spp" type: "SPP" bottom: "x" top: "y" spp_param { pyramid_height: 3 } }
    expect: {rejected: the padding is as large as the kernel}
    recorded: [caffe-1.0]
