# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: layers
tags: [extension, segnet]
cases:
  - id: layers/segnet/upsample-plain
    why: Each value goes where its mask says, and the rest is 0.
    clauses: [LAY-UNPOOLING]
    dialects: [caffe-1.0+segnet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      input: "mask" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "upsample" type: "Upsample" bottom: "x" bottom: "mask" top: "y" }
    inputs: {x: [[[[5, 7]]]], mask: [[[[4, 3]]]]}
    expect:
      blobs: {y: [[[[0, 0, 0, 7], [5, 0, 0, 0]]]]}

  - id: layers/segnet/upsample-repeated
    why: On a repeated index the last value stays.
    clauses: [LAY-UNPOOLING]
    dialects: [caffe-1.0+segnet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      input: "mask" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "upsample" type: "Upsample" bottom: "x" bottom: "mask" top: "y" }
    inputs: {x: [[[[5, 7]]]], mask: [[[[1, 1]]]]}
    expect:
      blobs: {y: [[[[0, 7, 0, 0], [0, 0, 0, 0]]]]}

  - id: layers/segnet/upsample-size
    why: An index counts along the top's own rows, whatever the pooled map's width.
    clauses: [LAY-UNPOOLING]
    dialects: [caffe-1.0+segnet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      input: "mask" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "upsample" type: "Upsample" bottom: "x" bottom: "mask" top: "y"
              upsample_param { upsample_h: 2 upsample_w: 3 } }
    inputs: {x: [[[[5, 7]]]], mask: [[[[4, 3]]]]}
    expect:
      blobs: {y: [[[[0, 0, 0], [7, 5, 0]]]]}

  - id: layers/segnet/upsample-pad-out
    why: pad_out_w takes one column off.
    clauses: [LAY-UNPOOLING]
    dialects: [caffe-1.0+segnet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      input: "mask" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "upsample" type: "Upsample" bottom: "x" bottom: "mask" top: "y"
              upsample_param { pad_out_w: true } }
    inputs: {x: [[[[5, 7]]]], mask: [[[[4, 3]]]]}
    expect:
      blobs: {y: [[[[0, 0, 0], [7, 5, 0]]]]}

  - id: layers/segnet/upsample-past-the-plane
    why: An index past the plane aborts the pass.
    clauses: [LAY-UNPOOLING]
    dialects: [caffe-1.0+segnet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      input: "mask" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "upsample" type: "Upsample" bottom: "x" bottom: "mask" top: "y" }
    inputs: {x: [[[[5, 7]]]], mask: [[[[0, 8]]]]}
    expect: {rejected: index 8 is outside a plane of 8}

  - id: layers/segnet/bn-plain
    why: By default SegNet's BN uses the batch's statistics, even in TEST.
    clauses: [LAY-SEGNET-BN]
    dialects: [caffe-1.0+segnet]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 1 dim: 1 dim: 1 }
      layer { name: "bn" type: "BN" bottom: "x" top: "y" }
    weights: {bn: [[[[[2]]]], [[[[10]]]]]}
    inputs: {x: [[[[1]]], [[[3]]]]}
    expect:
      blobs: {y: [[[[8]]], [[[12]]]]}

  - id: layers/segnet/bn-inference
    why: INFERENCE only scales and shifts.
    clauses: [LAY-SEGNET-BN]
    dialects: [caffe-1.0+segnet]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 1 dim: 1 dim: 1 }
      layer { name: "bn" type: "BN" bottom: "x" top: "y" bn_param { bn_mode: INFERENCE } }
    weights: {bn: [[[[[2]]]], [[[[10]]]]]}
    inputs: {x: [[[[1]]], [[[3]]]]}
    expect:
      blobs: {y: [[[[12]]], [[[16]]]]}

  - id: layers/segnet/bn-statistics
    why: The further tops are the batch's mean and variance.
    clauses: [LAY-SEGNET-BN]
    dialects: [caffe-1.0+segnet]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 1 dim: 1 dim: 1 }
      layer { name: "bn" type: "BN" bottom: "x" top: "y" top: "mean" top: "variance" }
    weights: {bn: [[[[[2]]]], [[[[10]]]]]}
    inputs: {x: [[[[1]]], [[[3]]]]}
    expect:
      blobs: {y: [[[[8]]], [[[12]]]], mean: [[[[2]]]], variance: [[[[1]]]]}

  - id: layers/segnet/upsample-recorded
    why: A generated net with Upsample, as the layer code behind `segnet` computed it.
    clauses: [LAY-UNPOOLING]
    dialects: [caffe-1.0+segnet]
    prototxt: |
      input: "data"
      input_shape { dim: 1 dim: 1 dim: 4 dim: 9 }
      layer { name: "l0" type: "Convolution" bottom: "data" top: "b0"
              convolution_param { num_output: 3 kernel_size: 1 } }
      layer { name: "l1" type: "PReLU" bottom: "b0" top: "b0" }
      layer { name: "l2" type: "Pooling" bottom: "b0" top: "b2" top: "b2x"
              pooling_param { pool: MAX kernel_size: 3 stride: 2 } }
      layer { name: "l3" type: "Convolution" bottom: "b2" top: "b3"
              convolution_param { num_output: 3 kernel_size: 1 } }
      layer { name: "l4" type: "BN" bottom: "b3" top: "b3" bn_param { bn_mode: INFERENCE } }
      layer { name: "l5" type: "Upsample" bottom: "b3" bottom: "b2x" top: "b5"
              upsample_param { upsample_h: 4 upsample_w: 9 } }
      layer { name: "l6" type: "Convolution" bottom: "b5" top: "b6"
              convolution_param { num_output: 1 kernel_size: 3 pad: 1 } }
    weights:
      l6:
        - shape: [1, 3, 3, 3]
          values: [0.49514407, -0.8911747, -0.18503141, -0.2530111, -0.71731466, -0.5793071,
            0.20597991, 0.051960327, 0.53188777, -1.0590805, 0.18193796, 0.29345527, -0.5183719,
            -0.30871382, -1.0548229, -0.9229199, 0.036073364, 0.025062097, -0.21759374,
            -0.44406018, -0.0859958, -0.43496573, 0.81787235, -0.019297678, 0.111596964,
            0.955024, 0.5588074]
        - [-1.0037175]
      l4:
        - [[[[-0.68894845]], [[0.18198986]], [[0.36963046]]]]
        - [[[[-0.30378705]], [[0.5627779]], [[0.515391]]]]
      l3:
        - shape: [3, 3, 1, 1]
          values: [0.20460886, -0.09948067, -0.54145336, 0.17732441, 0.12503968, 0.00892329,
            -0.32966048, -1.0385116, -0.040100813]
        - [0.12716663, -0.8801474, 0.93809]
      l1: [[0.20565481, -0.51362365, -0.5538428]]
      l0:
        - [[[[-0.262443]]], [[[0.23083791]]], [[[-0.7120249]]]]
        - [0.65959996, -0.56080407, 0.76690537]
    inputs:
      data:
        shape: [1, 1, 4, 9]
        values: [-0.7541599, -1.8239905, 1.0538591, -0.55802685, -0.149953, -2.1860034,
          0.256562, 0.6680794, 0.76893145, 0.64934856, -1.0665512, 0.9530595, 1.5426606,
          -0.35378715, 1.1979877, -1.241041, -1.6789595, 0.6315005, -0.83630353, -0.4175975,
          0.67605275, -0.75839055, 0.17965122, -0.14848375, -0.58238345, -0.6013754, 1.2015343,
          0.9924159, -0.14159293, -0.6664413, -1.3159939, 0.85593724, 1.3528514, 2.0088973,
          1.2921001, -0.32184666]
    expect:
      blobs:
        b6:
          shape: [1, 1, 4, 9]
          values: [-1.6391273, -0.91728026, -1.5203688, -1.0037175, -1.6928663, -1.0062021,
            -1.1166123, -0.48705, -1.3189943, -0.38344985, -1.7069756, -1.124966, -0.4213764,
            -1.3126918, -1.1004596, -1.1113976, -0.6336163, -1.8612891, -0.67467296, -1.4927243,
            -1.0950134, -0.11297351, -1.8158252, -1.4548166, -1.0180051, -1.4390182, -1.9682636,
            -1.2009236, -1.5897543, -1.4854767, -0.9764893, -2.1017962, -0.919736, -1.0744873,
            -1.7784231, -1.6187273]
    recorded: [caffe-1.0+segnet]

  - id: layers/segnet/bn-recorded
    why: A generated net with BN, as the layer code behind `segnet` computed it.
    clauses: [LAY-SEGNET-BN]
    dialects: [caffe-1.0+segnet]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [1, 2] } } }
      layer { name: "l0" type: "InnerProduct" bottom: "data" top: "b0"
              inner_product_param { num_output: 2 } }
      layer { name: "l1" type: "ReLU" bottom: "b0" top: "b0" }
      layer { name: "l2" type: "BN" bottom: "b0" top: "b2" param { lr_mult: 0 decay_mult: 0 }
                param { lr_mult: 0 decay_mult: 0 }
              bn_param { bn_mode: INFERENCE scale_filler { type: "constant" value: 1 }
                shift_filler { type: "constant" value: 0.001 } } }
      layer { name: "l3" type: "InnerProduct" bottom: "b2" top: "b3"
              inner_product_param { num_output: 4 } }
    weights:
      l3:
        - [[0.6816444, 0.7458783], [-0.60299116, -1.0648459], [0.0835357, -0.09988931],
          [0.2766585, 0.5157735]]
        - [0.54773545, 0.2433736, 0.14165714, 0.26359373]
      l2: [[[[[-0.24547097]], [[0.07123894]]]], [[[[-0.7621035]], [[-0.41475278]]]]]
      l0:
        - [[-0.5050336, -0.037910566], [0.16941202, -0.7285759]]
        - [0.73899573, 0.52314925]
    inputs: {data: [[-1.8686904, -0.29111385]]}
    expect:
      blobs: {b3: [[-0.54226744, 1.3635119, 0.08171238, -0.2608115]]}
    recorded: [caffe-1.0+segnet]
