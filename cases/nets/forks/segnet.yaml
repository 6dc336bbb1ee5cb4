# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: nets
tags: [extension, segnet]
cases:
  - id: nets/segnet/pad-out
    why: pad_out_w gives an odd width.
    clauses: [NET-SEGNET]
    dialects: [caffe-1.0+segnet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      input: "z" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      layer { name: "upsample" type: "Upsample" bottom: "x" bottom: "z" top: "y"
              upsample_param { pad_out_w: true } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 4, 5], z: [1, 2, 4, 5]}]
        - [upsample, Upsample, [x, z], {y: [1, 2, 8, 9]}]

  - id: nets/segnet/size
    why: SegNet's upsample_h and upsample_w give the size.
    clauses: [NET-SEGNET]
    dialects: [caffe-1.0+segnet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      input: "z" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      layer { name: "upsample" type: "Upsample" bottom: "x" bottom: "z" top: "y"
              upsample_param { upsample_h: 7 upsample_w: 9 } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 4, 5], z: [1, 2, 4, 5]}]
        - [upsample, Upsample, [x, z], {y: [1, 2, 7, 9]}]

  - id: nets/segnet/upsample
    why: The shapes that the layer code behind `segnet` gave a net with Upsample.
    clauses: [NET-SEGNET]
    dialects: [caffe-1.0+segnet]
    prototxt: |
      input: "data"
      input_shape { dim: 1 dim: 4 dim: 4 dim: 8 }
      layer { name: "l0" type: "Pooling" bottom: "data" top: "b0" top: "b0x"
              pooling_param { pool: MAX kernel_size: 2 stride: 2 } }
      layer { name: "l1" type: "Upsample" bottom: "b0" bottom: "b0x" top: "b1"
              upsample_param { scale: 2 } }
    expect:
      layers:
        - [input, Input, [], {data: [1, 4, 4, 8]}]
        - [l0, Pooling, [data], {b0: [1, 4, 2, 4], b0x: [1, 4, 2, 4]}]
        - [l1, Upsample, [b0, b0x], {b1: [1, 4, 4, 8]}]
    recorded: [caffe-1.0+segnet]

  - id: nets/segnet/upsample-scale-one
    why: SegNet refuses a scale of 1.
    clauses: [NET-SEGNET]
    dialects: [caffe-1.0+segnet]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data"
              input_param { shape { dim: [2, 2, 4, 8] } } }
      layer { name: "l0" type: "Pooling" bottom: "data" top: "b0" top: "b0x"
              pooling_param { pool: MAX kernel_size: 2 stride: 2 } }
      layer { name: "l1" type: "Upsample" bottom: "b0" bottom: "b0x" top: "b1"
              upsample_param { scale: 1 } }
    expect: {rejected: 'Check failed: scale_h_ > 1 (1 vs. 1)'}
    recorded: [caffe-1.0+segnet]

  - id: nets/segnet/upsample-pad-out-scale
    why: pad_out needs a scale of 2.
    clauses: [NET-SEGNET]
    dialects: [caffe-1.0+segnet]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data"
              input_param { shape { dim: [2, 3, 4, 6] } } }
      layer { name: "l0" type: "Convolution" bottom: "data" top: "b0"
              convolution_param { num_output: 1 kernel_size: 1 bias_term: false } }
      layer { name: "l1" type: "PReLU" bottom: "b0" top: "b0" }
      layer { name: "l2" type: "Pooling" bottom: "b0" top: "b2" top: "b2x"
              pooling_param { pool: MAX kernel_size: 2 stride: 2 } }
      layer { name: "l3" type: "Convolution" bottom: "b2" top: "b3"
              convolution_param { num_output: 1 kernel_size: 3 pad: 1 } }
      layer { name: "l4" type: "Upsample" bottom: "b3" bottom: "b2x" top: "b4"
              upsample_param { scale: 3 pad_out_w: true } }
      layer { name: "l5" type: "InnerProduct" bottom: "b4" top: "b5"
              inner_product_param { num_output: 3 } }
    expect:
      rejected: 'Check failed: !pad_out_w_ || scale_w_ == 2 Output width padding compensation
        requires scale_w == 2, otherwise the output size is ill-defined.'
    recorded: [caffe-1.0+segnet]

  - id: nets/segnet/bn
    why: The shapes that the layer code behind `segnet` gave a net with BN.
    clauses: [NET-SEGNET]
    dialects: [caffe-1.0+segnet]
    prototxt: |
      input: "data"
      input_shape { dim: 1 dim: 1 dim: 9 dim: 2 }
      layer { name: "l0" type: "BN" bottom: "data" top: "b0" param { lr_mult: 0 decay_mult: 0 }
                param { lr_mult: 0 decay_mult: 0 }
              bn_param { bn_mode: INFERENCE } }
    expect:
      layers:
        - [input, Input, [], {data: [1, 1, 9, 2]}]
        - [l0, BN, [data], {b0: [1, 1, 9, 2]}, [[1, 1, 1, 1], [1, 1, 1, 1]]]
    recorded: [caffe-1.0+segnet]

  - id: nets/segnet/bn-five-axes
    why: SegNet's BN refuses five axes.
    clauses: [NET-SEGNET]
    dialects: [caffe-1.0+segnet]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data"
              input_param { shape { dim: [1, 3, 2, 4, 2] } } }
      layer { name: "l0" type: "BN" bottom: "data" top: "b0"
              bn_param { bn_mode: INFERENCE scale_filler { type: "constant" value: 1 }
                shift_filler { type: "constant" value: 0.001 } } }
    expect:
      rejected: 'Check failed: num_axes() <= 4 (5 vs. 4) Cannot use legacy accessors on
        Blobs with > 4 axes.'
    recorded: [caffe-1.0+segnet]
