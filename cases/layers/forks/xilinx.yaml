# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: layers
tags: [extension, xilinx]
cases:
  - id: layers/xilinx/batch-norm-order
    why: The blobs are scale, bias, mean and variance. The fifth divides nothing.
    clauses: [LAY-XILINX-BN]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      input: "x" input_shape { dim: [1, 2] }
      layer { name: "batchnorm" type: "BatchNorm" bottom: "x" top: "y" batch_norm_param { eps: 1
              } }
    weights: {batchnorm: [[2, 3], [1, -1], [1, 3], [3, 8], [4]]}
    inputs: {x: [[5, 2]]}
    expect:
      blobs: {y: [[5, -2]]}

  - id: layers/xilinx/batch-norm-own-statistics
    why: '`use_global_stats: false` takes the batch''s mean and biased variance.'
    clauses: [LAY-XILINX-BN]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      input: "x" input_shape { dim: [2, 1] }
      layer { name: "batchnorm" type: "BatchNorm" bottom: "x" top: "y" batch_norm_param {
              use_global_stats: false eps: 0 } }
    weights: {batchnorm: [[2], [1], [7], [9], [1]]}
    inputs: {x: [[1], [5]]}
    expect:
      blobs: {y: [[-1], [3]]}

  - id: layers/xilinx/tiling-plain
    why: Each offset in a block gets a run of all the bottom's channels.
    clauses: [LAY-XILINX-TILING]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      input: "x" input_shape { dim: [1, 2, 2, 2] }
      layer { name: "gstiling" type: "GSTiling" bottom: "x" top: "y" gs_tiling_param { stride: 2
              } }
    inputs: {x: [[[[0, 1], [2, 3]], [[4, 5], [6, 7]]]]}
    expect:
      blobs: {y: [[[[0]], [[4]], [[1]], [[5]], [[2]], [[6]], [[3]], [[7]]]]}

  - id: layers/xilinx/tiling-reverse
    why: '`reverse` undoes that.'
    clauses: [LAY-XILINX-TILING]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      input: "x" input_shape { dim: [1, 8, 1, 1] }
      layer { name: "gstiling" type: "GSTiling" bottom: "x" top: "y" gs_tiling_param { stride: 2
              reverse: true } }
    inputs: {x: [[[[0]], [[4]], [[1]], [[5]], [[2]], [[6]], [[3]], [[7]]]]}
    expect:
      blobs: {y: [[[[0, 1], [2, 3]], [[4, 5], [6, 7]]]]}

  - id: layers/xilinx/reorg-darknet
    why: Darknet's shuffle gives GSTiling's shape and other values.
    clauses: [LAY-XILINX-TILING]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      input: "x" input_shape { dim: [1, 4, 2, 2] }
      layer { name: "reorg" type: "Reorg" bottom: "x" top: "y" reorg_param { stride: 2 } }
    inputs:
      x:
        shape: [1, 4, 2, 2]
        values: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]
    expect:
      blobs:
        y:
          shape: [1, 16, 1, 1]
          values: [0, 2, 8, 10, 1, 3, 9, 11, 4, 6, 12, 14, 5, 7, 13, 15]

  - id: layers/xilinx/resize-nearest
    why: NEAREST is the default, and rounds each position down.
    clauses: [LAY-XILINX-RESIZE]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      input: "x" input_shape { dim: [1, 1, 1, 2] }
      layer { name: "deephiresize" type: "DeephiResize" bottom: "x" top: "y" deephi_resize_param
              { new_height: 1 new_width: 3 } }
    inputs: {x: [[[[1, 2]]]]}
    expect:
      blobs: {y: [[[[1, 1, 2]]]]}

  - id: layers/xilinx/resize-step-falls-short
    why: From 6 to 34, output 17 lies exactly on input 3, but takes input 2.
    clauses: [LAY-XILINX-RESIZE]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      input: "x" input_shape { dim: [1, 1, 1, 6] }
      layer { name: "deephiresize" type: "DeephiResize" bottom: "x" top: "y" deephi_resize_param
              { new_height: 1 new_width: 34 } }
    inputs: {x: [[[[0, 1, 2, 3, 4, 5]]]]}
    expect:
      blobs:
        y:
          shape: [1, 1, 1, 34]
          values: [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3,
            4, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5]

  - id: layers/xilinx/resize-bilinear
    why: BILINEAR aligns the centres of the pixels, and not the corners.
    clauses: [LAY-XILINX-RESIZE]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      input: "x" input_shape { dim: [1, 1, 1, 2] }
      layer { name: "deephiresize" type: "DeephiResize" bottom: "x" top: "y" deephi_resize_param
              { resize_type: BILINEAR scale_h: 1 scale_w: 2 } }
    inputs: {x: [[[[0, 4]]]]}
    expect:
      blobs: {y: [[[[0, 1, 3, 4]]]]}

  - id: layers/xilinx/batch-norm-recorded
    why: A generated net with BatchNorm, as Xilinx's own code computed it.
    clauses: [LAY-XILINX-BN]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [1, 2, 2] } }
              }
      layer { name: "l0" type: "BatchNorm" bottom: "data" top: "b0" param { lr_mult: 0
              decay_mult: 0 } param { lr_mult: 0 decay_mult: 0 } param { lr_mult: 0
              decay_mult: 0 } param { lr_mult: 0 decay_mult: 0 } param { lr_mult: 0
              decay_mult: 0 } batch_norm_param { scale_filler { type: "constant" value: 1 }
              bias_filler { type: "constant" value: 0 } eps: 0.01 } }
    weights:
      l0:
        - [-0.20125054, 0.56345266]
        - [0.049009103, -0.7537134]
        - [-0.23369627, 0.23080511]
        - [0.06353123, 0.081948504]
        - [0.5259409]
    inputs: {data: [[[1.5118264, -1.0819107], [1.8985196, -0.8686041]]]}
    expect:
      blobs: {b0: [[[-1.2464588, 0.67852515], [2.3451815, -2.796601]]]}
    recorded: [caffe-1.0+xilinx]

  - id: layers/xilinx/tiling-recorded
    why: A generated net with GSTiling, as Xilinx's own code computed it.
    clauses: [LAY-XILINX-TILING]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [2, 3, 2, 1]
              } } }
      layer { name: "l0" type: "GSTiling" bottom: "data" top: "b0" gs_tiling_param { stride: 1 }
              }
    inputs:
      data:
        shape: [2, 3, 2, 1]
        values: [0.7228204, 0.25896874, 1.3313415, -0.9812619, 2.2746627, -0.6075974,
          -1.9425162, -0.22679372, 0.17162739, -1.4002311, 1.0795923, -1.2883024]
    expect:
      blobs:
        b0:
          shape: [2, 3, 2, 1]
          values: [0.7228204, 0.25896874, 1.3313415, -0.9812619, 2.2746627, -0.6075974,
            -1.9425162, -0.22679372, 0.17162739, -1.4002311, 1.0795923, -1.2883024]
    recorded: [caffe-1.0+xilinx]

  - id: layers/xilinx/reorg-recorded
    why: A generated net with Reorg, as Xilinx's own code computed it.
    clauses: [LAY-XILINX-TILING]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [2, 4, 2, 6]
              } } }
      layer { name: "l0" type: "Reorg" bottom: "data" top: "b0" reorg_param { stride: 2
              reverse: false } }
    inputs:
      data:
        shape: [2, 4, 2, 6]
        values: [-1.6920615, -0.0897375, -0.9403218, -1.0819328, 0.39398634, 0.36965913,
          -1.0101558, -0.65782183, -0.010959704, -1.5951766, 1.9154329, 1.1700099, 0.8006351,
          0.5377708, 0.4139733, 0.44068405, 0.19936992, 0.43560633, 0.37308565, 0.8200864,
          -1.1976724, -0.8407966, -0.52001387, 0.17069717, 1.1414028, -0.6829033, -0.48167416,
          -0.2704875, -0.2538655, -0.31830797, 0.90959597, -1.0226791, -0.85430187, 0.3098827,
          -0.97498095, -1.1065247, -2.758951, -0.99113894, 0.18794174, 0.40545645, -0.3963377,
          1.6219399, 1.8025283, 0.7633439, 1.1165706, 0.29386362, -0.46572396, 1.1621375,
          -0.6717497, 2.0776887, 0.6992874, -0.18787627, -1.4873023, 0.12221331, -0.72914433,
          -0.40343198, 1.9790963, 0.54162383, 0.17449425, 0.81316537, -1.1994506, -1.0232209,
          -0.7270307, -1.6043528, -1.0341799, -0.57169217, -0.0029817044, 0.19917892,
          -0.832273, 0.47828966, 1.5183084, -0.24238598, 0.47428095, -0.45189634, -0.28471804,
          0.47368562, -0.30301365, 0.678113, 0.3938812, -1.3040255, 0.48665532, 1.3258365,
          0.3573755, -0.09940388, -0.66922057, 0.5957098, 0.9087745, 0.19828461, 0.61895823,
          0.5020176, 0.05574577, 0.12990974, 1.1044917, 0.32966164, 0.15037423, 0.8670586]
    expect:
      blobs:
        b0:
          shape: [2, 16, 1, 3]
          values: [-1.6920615, -0.9403218, 0.39398634, -1.0101558, -0.010959704, 1.9154329,
            1.1414028, -0.48167416, -0.2538655, 0.90959597, -0.85430187, -0.97498095,
            -0.0897375, -1.0819328, 0.36965913, -0.65782183, -1.5951766, 1.1700099, -0.6829033,
            -0.2704875, -0.31830797, -1.0226791, 0.3098827, -1.1065247, 0.8006351, 0.4139733,
            0.19936992, 0.37308565, -1.1976724, -0.52001387, -2.758951, 0.18794174, -0.3963377,
            1.8025283, 1.1165706, -0.46572396, 0.5377708, 0.44068405, 0.43560633, 0.8200864,
            -0.8407966, 0.17069717, -0.99113894, 0.40545645, 1.6219399, 0.7633439, 0.29386362,
            1.1621375, -0.6717497, 0.6992874, -1.4873023, -0.72914433, 1.9790963, 0.17449425,
            0.47428095, -0.28471804, -0.30301365, 0.3938812, 0.48665532, 0.3573755, 2.0776887,
            -0.18787627, 0.12221331, -0.40343198, 0.54162383, 0.81316537, -0.45189634,
            0.47368562, 0.678113, -1.3040255, 1.3258365, -0.09940388, -1.1994506, -0.7270307,
            -1.0341799, -0.0029817044, -0.832273, 1.5183084, -0.66922057, 0.9087745, 0.61895823,
            0.05574577, 1.1044917, 0.15037423, -1.0232209, -1.6043528, -0.57169217, 0.19917892,
            0.47828966, -0.24238598, 0.5957098, 0.19828461, 0.5020176, 0.12990974, 0.32966164,
            0.8670586]
    recorded: [caffe-1.0+xilinx]

  - id: layers/xilinx/resize-recorded
    why: A generated net with DeephiResize, as Xilinx's own code computed it.
    clauses: [LAY-XILINX-RESIZE]
    dialects: [caffe-1.0+xilinx]
    prototxt: |
      input: "data" input_shape { dim: 2 dim: 2 dim: 6 dim: 4 }
      layer { name: "l0" type: "DeephiResize" bottom: "data" top: "b0" deephi_resize_param {
              resize_type: BILINEAR scale_h: 0.5 scale_w: 0.5 } }
    inputs:
      data:
        shape: [2, 2, 6, 4]
        values: [-0.4016556, 2.053812, -1.90088, -2.1983323, -1.407038, 1.1464852, -0.2406266,
          0.8777995, 0.05724588, -0.53714794, 0.6764748, 0.29999697, 0.59065163, -0.62952703,
          0.810992, -0.25182566, -1.0885828, -1.7044494, 0.54245156, 0.5595763, -0.87368023,
          0.5565761, 0.43583557, 2.3012586, 0.35766837, -0.5094931, -0.7798537, -0.6226496,
          -1.5302649, 1.171574, -0.52081805, -0.44849044, 1.6369073, -0.67661226, 0.110003024,
          -0.2630331, 0.5532038, -0.4757709, 0.27246368, -1.2586204, 2.2763586, -1.7839006,
          -0.652827, -1.1360337, -1.232303, -0.0018343618, 0.15260799, -0.85436076, 1.3780242,
          -0.37021264, 1.3504565, 1.3347572, 0.97984725, -1.242209, 0.34324095, 0.955795,
          -0.6237275, -1.7960964, 0.67331237, -2.2729037, 0.981683, 1.0121467, 0.7368023,
          -0.46053338, 0.6508598, 0.6372231, -0.41134012, 1.793038, 0.46088335, 1.6362102,
          -1.7618508, 1.7008018, 1.0556066, 0.47238982, 1.5587115, -0.42897084, -0.93181944,
          -1.8968387, 0.2732812, -0.27901915, -1.4215027, 0.009689981, -1.6532695, -1.3081189,
          -1.5987862, -0.35369214, -0.83315855, 1.617685, -0.30466086, 0.0032109588, 0.7765705,
          -1.6206161, 0.45648843, -0.99443036, -0.117052354, -0.15263195]
    expect:
      blobs:
        b0:
          shape: [2, 2, 3, 2]
          values: [0.34790093, -0.86550987, -0.12969437, 0.38390952, -0.7775341, 0.95978045,
            -0.1276289, -0.59295297, 0.25943202, -0.28479666, -0.18541992, -0.62265337,
            0.1863625, 0.9960624, -0.10649851, -0.33083063, 0.84629405, 0.33016217, -0.3251654,
            0.28100067, -0.8410728, -0.5442155, -0.20984796, -0.2784325]
    recorded: [caffe-1.0+xilinx]
