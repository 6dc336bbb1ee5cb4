# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: nets
tags: [extension, xilinx]
cases:
  - id: nets/xilinx/batch-norm
    why: BatchNorm always has five blobs.
    clauses: [NET-XILINX]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [1, 2, 2] } }
              }
      layer { name: "l0" type: "BatchNorm" bottom: "data" top: "b0" param { lr_mult: 0
              decay_mult: 0 } param { lr_mult: 0 decay_mult: 0 } param { lr_mult: 0
              decay_mult: 0 } param { lr_mult: 0 decay_mult: 0 } param { lr_mult: 0
              decay_mult: 0 } batch_norm_param { scale_filler { type: "constant" value: 1 }
              bias_filler { type: "constant" value: 0 } eps: 0.01 } }
    expect:
      layers:
        - [in_data, Input, [], {data: [1, 2, 2]}]
        - [l0, BatchNorm, [data], {b0: [1, 2, 2]}, [[2], [2], [2], [2], [1]]]
    recorded: [caffe-1.0+xilinx]

  - id: nets/xilinx/tiling
    why: GSTiling's sizes.
    clauses: [NET-XILINX]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [2, 3, 2, 1]
              } } }
      layer { name: "l0" type: "GSTiling" bottom: "data" top: "b0" gs_tiling_param { stride: 1 }
              }
    expect:
      layers:
        - [in_data, Input, [], {data: [2, 3, 2, 1]}]
        - [l0, GSTiling, [data], {b0: [2, 3, 2, 1]}]
    recorded: [caffe-1.0+xilinx]

  - id: nets/xilinx/reorg
    why: Reorg moves blocks of a plane into channels.
    clauses: [NET-XILINX]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [2, 4, 2, 6]
              } } }
      layer { name: "l0" type: "Reorg" bottom: "data" top: "b0" reorg_param { stride: 2
              reverse: false } }
    expect:
      layers:
        - [in_data, Input, [], {data: [2, 4, 2, 6]}]
        - [l0, Reorg, [data], {b0: [2, 16, 1, 3]}]
    recorded: [caffe-1.0+xilinx]

  - id: nets/xilinx/resize
    why: DeephiResize's sizes.
    clauses: [NET-XILINX]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      input: "data" input_shape { dim: 2 dim: 2 dim: 6 dim: 4 }
      layer { name: "l0" type: "DeephiResize" bottom: "data" top: "b0" deephi_resize_param {
              resize_type: BILINEAR scale_h: 0.5 scale_w: 0.5 } }
    expect:
      layers:
        - [input, Input, [], {data: [2, 2, 6, 4]}]
        - [l0, DeephiResize, [data], {b0: [2, 2, 3, 2]}]
    recorded: [caffe-1.0+xilinx]

  - id: nets/xilinx/tiling-reverse
    why: With `reverse`, channels become blocks of a plane.
    clauses: [NET-XILINX]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      input: "x" input_shape { dim: [1, 8, 2, 4] }
      layer { name: "gstiling" type: "GSTiling" bottom: "x" top: "y" gs_tiling_param { stride: 2
              reverse: true } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 8, 2, 4]}]
        - [gstiling, GSTiling, [x], {y: [1, 2, 4, 8]}]

  - id: nets/xilinx/reorg-reverse
    why: Reorg's `reverse` does the same.
    clauses: [NET-XILINX]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      input: "x" input_shape { dim: [1, 8, 2, 4] }
      layer { name: "reorg" type: "Reorg" bottom: "x" top: "y" reorg_param { stride: 2
              reverse: true } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 8, 2, 4]}]
        - [reorg, Reorg, [x], {y: [1, 2, 4, 8]}]

  - id: nets/xilinx/tiling-uneven
    why: GSTiling needs whole blocks.
    clauses: [NET-XILINX]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      input: "x" input_shape { dim: [1, 1, 4, 5] }
      layer { name: "gstiling" type: "GSTiling" bottom: "x" top: "y" gs_tiling_param { stride: 2
              } }
    expect: {rejected: the width is no multiple of the stride}

  - id: nets/xilinx/resize-truncates
    why: A scaled side is truncated.
    clauses: [NET-XILINX]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      input: "x" input_shape { dim: [1, 2, 5, 7] }
      layer { name: "deephiresize" type: "DeephiResize" bottom: "x" top: "y" deephi_resize_param
              { scale_h: 1.5 scale_w: 0.5 } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 5, 7]}]
        - [deephiresize, DeephiResize, [x], {y: [1, 2, 7, 3]}]

  - id: nets/xilinx/reorg-in-place
    why: Reorg cannot run in place.
    clauses: [NET-XILINX]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [1, 4, 4, 4]
              } } }
      layer { name: "l0" type: "Reorg" bottom: "data" top: "data" reorg_param { stride: 2 } }
    expect:
      rejected: 'Check failed: top[0] != bottom[0] Reorg Layer does not allow in-place
        computation.'
    recorded: [caffe-1.0+xilinx]

  - id: nets/xilinx/resize-half-a-pair
    why: '`scale_h` and `scale_w` come together.'
    clauses: [NET-XILINX]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      input: "data" input_shape { dim: 1 dim: 2 dim: 4 dim: 7 }
      layer { name: "l0" type: "DeephiResize" bottom: "data" top: "b0" deephi_resize_param {
              new_height: 4 new_width: 4 scale_w: 2 } }
    expect:
      rejected: 'Check failed: (dr_param.has_scale_h() && dr_param.has_scale_w()) || (!dr_param.has_scale_h()
        && !dr_param.has_scale_w()) h_scale and w_scale should be set at the same time'
    recorded: [caffe-1.0+xilinx]
