# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: layers
tags: [extension, mobilenet]
cases:
  - id: layers/mobilenet/relu6-plain
    why: ReLU6 keeps values between 0 and 6.
    clauses: [LAY-RELU6]
    dialects: [caffe-1.0+mobilenet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 }
      layer { name: "relu6" type: "ReLU6" bottom: "x" top: "y" }
    inputs: {x: [[-2, 3, 8]]}
    expect:
      blobs: {y: [[0, 3, 6]]}

  - id: layers/mobilenet/relu6-negative-slope
    why: ReLU6 may leak.
    clauses: [LAY-RELU6]
    dialects: [caffe-1.0+mobilenet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 }
      layer { name: "relu6" type: "ReLU6" bottom: "x" top: "y" relu6_param { negative_slope: 0.5 } }
    inputs: {x: [[-2, 3, 8]]}
    expect:
      blobs: {y: [[-1, 3, 6]]}

  - id: layers/mobilenet/relu6-relu-param
    why: ReLU6 does not read ReLU's block.
    clauses: [LAY-RELU6]
    dialects: [caffe-1.0+mobilenet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 }
      layer { name: "relu6" type: "ReLU6" bottom: "x" top: "y" relu_param { negative_slope: 0.5 } }
    inputs: {x: [[-2, 3, 8]]}
    expect:
      blobs: {y: [[0, 3, 6]]}

  - id: layers/mobilenet/depthwise-plain
    why: Without group, DepthwiseConvolution mixes all channels.
    clauses: [LAY-DEPTHWISE-CONV]
    dialects: [caffe-1.0+mobilenet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 1 }
      layer { name: "depthwiseconvolution" type: "DepthwiseConvolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 1 } }
    weights: {depthwiseconvolution: [[[[[1]], [[10]]], [[[100]], [[1000]]]], [0, 1]]}
    inputs: {x: [[[[1]], [[2]]]]}
    expect:
      blobs: {y: [[[[21]], [[2101]]]]}

  - id: layers/mobilenet/depthwise-group
    why: With a group for each channel, DepthwiseConvolution keeps them apart.
    clauses: [LAY-DEPTHWISE-CONV]
    dialects: [caffe-1.0+mobilenet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 1 }
      layer { name: "depthwiseconvolution" type: "DepthwiseConvolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 1 group: 2 } }
    weights: {depthwiseconvolution: [[[[[3]]], [[[5]]]], [0, 1]]}
    inputs: {x: [[[[1]], [[2]]]]}
    expect:
      blobs: {y: [[[[3]], [[11]]]]}

  - id: layers/mobilenet/relu6-recorded
    why: A generated net with ReLU6, as the layer code behind `mobilenet` computed it.
    clauses: [LAY-RELU6]
    dialects: [caffe-1.0+mobilenet]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [1, 3] } } }
      layer { name: "l0" type: "InnerProduct" bottom: "data" top: "b0"
              inner_product_param { num_output: 1 } }
      layer { name: "l1" type: "ReLU6" bottom: "b0" top: "b1" }
      layer { name: "l2" type: "InnerProduct" bottom: "b1" top: "b2"
              inner_product_param { num_output: 6 } }
    weights:
      l2:
        - [[-1.0792383], [-0.03264179], [-0.1868277], [-0.1256038], [-0.54795635], [-0.20147099]]
        - [-0.69213325, 0.6307525, -0.7250831, -1.025495, 0.2972837, -0.2414174]
      l0: [[[-0.7913171, -0.038684756, 0.029507844]], [0.8808825]]
    inputs: {data: [[13.937342, 6.871609, -5.3413467]]}
    expect:
      blobs: {b2: [[-0.69213325, 0.6307525, -0.7250831, -1.025495, 0.2972837, -0.2414174]]}
    recorded: [caffe-1.0+mobilenet]

  - id: layers/mobilenet/depthwise-convolution-recorded
    why: A generated net with DepthwiseConvolution, as the layer code behind `mobilenet`
      computed it.
    clauses: [LAY-DEPTHWISE-CONV]
    dialects: [caffe-1.0+mobilenet]
    prototxt: |
      input: "data"
      input_shape { dim: 2 dim: 1 dim: 10 dim: 9 }
      layer { name: "l0" type: "Convolution" bottom: "data" top: "b0"
              convolution_param { num_output: 2 kernel_size: 1 } }
      layer { name: "l1" type: "DepthwiseConvolution" bottom: "b0" top: "b1"
              convolution_param { num_output: 6 group: 2 kernel_h: 1 kernel_w: 4 stride_h: 3
                stride_w: 1 pad_h: 1 pad_w: 1 bias_term: false } }
      layer { name: "l2" type: "ReLU6" bottom: "b1" top: "b1" }
      layer { name: "l3" type: "Convolution" bottom: "b1" top: "b3"
              convolution_param { num_output: 1 kernel_size: 1 } }
    weights:
      l3:
        - shape: [1, 6, 1, 1]
          values: [-1.25244, 0.46669722, 0.9506027, -0.010615021, -0.43704456, -0.5957346]
        - [-0.24728806]
      l1:
        - shape: [6, 1, 1, 4]
          values: [-0.20900477, 0.054779727, -0.11192378, -0.38662967, -0.09241082, 0.81477094,
            0.24361454, -0.24265407, -0.4251184, 0.24815232, -0.6942382, 0.16061424, 0.044915225,
            -0.25066397, -0.14565255, 0.7135828, -0.16843966, -0.12513989, 0.7350379,
            0.829408, 0.3468688, -0.8598144, -0.08517106, -0.31061354]
      l0: [[[[[0.65070736]]], [[[-0.32884824]]]], [-0.17947538, -0.1556024]]
    inputs:
      data:
        shape: [2, 1, 10, 9]
        values: [1.5019796, -1.3981816, 0.10614146, -0.53054386, -0.74408484, 0.17195807,
          2.4075942, -0.06355907, -0.86704916, 2.0799527, 1.408064, 2.2328038, 2.5232975,
          0.65918976, -5.4699726, -3.8091562, -0.13709329, 0.83538884, 2.9699886, -5.066744,
          1.4611335, 5.272587, 2.2323122, 4.4010844, 3.3660777, 2.7216656, 2.4739945,
          -0.13994592, -2.3004684, 2.5909636, -2.5210414, 1.4641615, 2.644666, -4.1446776,
          -1.2595171, -2.8514402, -0.56868184, -2.6210334, 0.79140806, -0.5860674, 0.8043296,
          1.8018792, -3.1073217, -1.2543938, 0.68653786, -1.9713411, 3.9578247, -3.2291214,
          0.87706345, 1.5871581, -1.7691693, -2.2739303, -6.05785, 3.1379583, -2.2240295,
          -2.3736305, 1.024897, -2.109918, 2.3290393, 0.58424234, -1.8560526, 3.218518,
          1.0726234, 5.8771377, -1.641478, -1.8929803, 3.9128947, -2.4513674, 1.4272107,
          2.8813527, -0.81387633, -1.4358308, -0.38513526, -1.2301681, -0.50553674, 0.6792436,
          0.1991955, 0.08536968, 1.5111953, -4.461836, -1.0624369, -1.2729605, 1.9614611,
          0.22436479, -2.9976501, -2.942212, 3.4516454, -1.1860396, 2.2785285, -2.326823,
          5.0849466, 4.9742503, 0.46948114, 7.9821796, -0.49448183, -1.7415495, 0.33926243,
          -3.4387918, -3.126929, 0.24613252, 4.761325, 0.5806547, -1.0451604, -5.074767,
          0.41178083, -1.6467506, 0.09277754, -0.64327013, -2.755345, -1.0818793, -5.407048,
          1.1341553, 3.7895992, -2.4160058, 4.8704753, 3.5221663, -1.1817791, 1.751028,
          2.6414704, 3.327233, -0.42402887, 2.2733796, -4.221588, 2.4134142, 1.0170034,
          2.6575992, -1.420826, -2.445417, 1.8988276, -5.9790673, 0.78057677, -0.4185403,
          -1.4775368, 0.21780649, -4.081848, 10.3528805, 4.4351106, 2.0074985, -1.3908696,
          3.8211434, 1.409527, 1.4856942, -0.48094636, -0.19550389, 5.3273935, -0.8159773,
          4.5105815, 2.3938527, -9.974413, 6.340149, 0.26639795, -0.5435669, -2.3131359,
          1.6022575, -5.7788773, 0.10939711, -1.5864278, -1.9690338, -2.242161, 4.1871576,
          1.8588282, -1.7552841, 3.0815253, -7.979325, 2.5606878, 1.7524543, -2.8321233,
          -3.1833184, 2.6924958, 6.271613, -4.034512, 5.0227246, 2.8154118, 0.80409116,
          1.9131632, 0.12727909, -2.8158288, -4.3544416, 2.2341561, 0.46768028]
    expect:
      blobs:
        b3:
          shape: [2, 1, 4, 8]
          values: [-0.24728806, -0.24728806, -0.24728806, -0.24728806, -0.24728806, -0.24728806,
            -0.24728806, -0.24728806, 1.5905448, -0.24728806, -0.47704944, -0.35660553,
            -0.2061689, -0.1287379, -0.12758012, 0.10367136, -0.92329836, 1.4088141, -0.24728806,
            -1.0295032, -0.7319374, -3.0549443, 2.8075645, -0.24728806, -0.21935287, 0.07096945,
            -0.46717528, -0.29541996, -0.3256326, -1.5398922, 0.2758903, -0.28583935,
            -0.24728806, -0.24728806, -0.24728806, -0.24728806, -0.24728806, -0.24728806,
            -0.24728806, -0.24728806, -2.6478114, 1.8320101, -0.24728806, -1.5191808,
            1.0848409, -0.24728806, -0.57853466, -0.2572304, 0.3639958, 0.46950907, -0.33758077,
            -0.24728806, 0.35093868, 0.019494668, -0.18173793, -0.26523605, 2.643722,
            -0.24728806, -0.81162727, -1.0471917, 0.6129044, -0.41433156, -0.9281049,
            1.2968637]
    recorded: [caffe-1.0+mobilenet]
