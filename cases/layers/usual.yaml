# Short runs of layers as trained models write them, and the forms that a net's inputs take.
format: 1
suite: layers
cases:
  - id: layers/usual/input-layer
    why: An Input layer declares the input, and each top has its layer's name.
    clauses: [LAY-INPUTS]
    prototxt: |
      layer { name: "data" type: "Input" top: "data"
              input_param { shape { dim: 1 dim: 3 dim: 2 dim: 2 } } }
      layer { name: "convolution1" type: "Convolution" bottom: "data" top: "convolution1"
              convolution_param { num_output: 2 kernel_size: 3 pad: 1 stride: 1 } }
    weights:
      convolution1:
        - {shape: [2, 3, 3, 3], uniform: [-1, 1], seed: 2}
        - {shape: [2], uniform: [-1, 1], seed: 3}
    inputs: {data: {shape: [1, 3, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [convolution1]
    expect:
      blobs:
        convolution1:
          shape: [1, 2, 2, 2]
          values: [-0.48541248, -1.9402286, -2.071341, -0.0379892, 1.3492153, -0.34775794,
            2.0701556, 0.6577139]
    recorded: [caffe-1.0]

  - id: layers/usual/conv-scale
    why: A Scale over channels follows a convolution directly.
    clauses: [LAY-ORDER, LAY-SCALE]
    prototxt: |
      layer { name: "data" type: "Input" top: "data"
              input_param { shape { dim: 1 dim: 3 dim: 2 dim: 2 } } }
      layer { name: "convolution1" type: "Convolution" bottom: "data" top: "convolution1"
              convolution_param { num_output: 2 kernel_size: 3 pad: 1 stride: 1 } }
      layer { name: "scale2" type: "Scale" bottom: "convolution1" top: "convolution1"
              scale_param { bias_term: true } }
    weights:
      convolution1:
        - {shape: [2, 3, 3, 3], uniform: [-1, 1], seed: 2}
        - {shape: [2], uniform: [-1, 1], seed: 3}
      scale2:
        - {shape: [2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {data: {shape: [1, 3, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [convolution1]
    expect:
      blobs:
        convolution1:
          shape: [1, 2, 2, 2]
          values: [0.5895624, 0.9190258, 0.948718, 0.4882372, 0.5734604, -0.2828561, 0.937257,
            0.22451913]
    recorded: [caffe-1.0]

  - id: layers/usual/batch-norm-scale
    why: A BatchNorm and a Scale have tops of their own.
    clauses: [LAY-ORDER, LAY-SCALE]
    prototxt: |
      layer { name: "data" type: "Input" top: "data"
              input_param { shape { dim: 1 dim: 3 dim: 2 dim: 2 } } }
      layer { name: "convolution1" type: "Convolution" bottom: "data" top: "convolution1"
              convolution_param { num_output: 2 kernel_size: 3 pad: 1 stride: 1 } }
      layer { name: "batchnorm2" type: "BatchNorm" bottom: "convolution1" top: "batchnorm2"
              batch_norm_param { use_global_stats: true } }
      layer { name: "scale3" type: "Scale" bottom: "batchnorm2" top: "scale3"
              scale_param { bias_term: true } }
    weights:
      convolution1:
        - {shape: [2, 3, 3, 3], uniform: [-1, 1], seed: 2}
        - {shape: [2], uniform: [-1, 1], seed: 3}
      batchnorm2:
        - {shape: [2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [0.5, 2], seed: 6}
        - {shape: [1], uniform: [0.5, 2], seed: 7}
      scale3:
        - {shape: [2], uniform: [-1, 1], seed: 8}
        - {shape: [2], uniform: [-1, 1], seed: 9}
    inputs: {data: {shape: [1, 3, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [scale3]
    expect:
      blobs:
        scale3:
          shape: [1, 2, 2, 2]
          values: [0.31090248, 0.027854651, 0.0023455322, 0.39795277, 0.69201386, 0.32609165,
            0.84747183, 0.54290384]
    recorded: [caffe-1.0]

  - id: layers/usual/batch-norm-relu
    why: A BatchNorm has no Scale after it.
    clauses: [LAY-ORDER, LAY-BATCHNORM]
    prototxt: |
      layer { name: "data" type: "Input" top: "data"
              input_param { shape { dim: 1 dim: 3 dim: 2 dim: 2 } } }
      layer { name: "convolution1" type: "Convolution" bottom: "data" top: "convolution1"
              convolution_param { num_output: 2 kernel_size: 3 pad: 1 stride: 1 } }
      layer { name: "batchnorm2" type: "BatchNorm" bottom: "convolution1" top: "convolution1" }
      layer { name: "relu3" type: "ReLU" bottom: "convolution1" top: "convolution1"
              relu_param { negative_slope: 0.1 } }
    weights:
      convolution1:
        - {shape: [2, 3, 3, 3], uniform: [-1, 1], seed: 2}
        - {shape: [2], uniform: [-1, 1], seed: 3}
      batchnorm2:
        - {shape: [2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [0.5, 2], seed: 6}
        - {shape: [1], uniform: [0.5, 2], seed: 7}
    inputs: {data: {shape: [1, 3, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [convolution1]
    expect:
      blobs:
        convolution1:
          shape: [1, 2, 2, 2]
          values: [-0.022709243, -0.14213404, -0.15289696, 0.14019406, 0.8513947, -0.07829439,
            1.5457255, 0.18541637]
    recorded: [caffe-1.0]

  - id: layers/usual/input-batch-norm
    why: A BatchNorm and a Scale normalise the input.
    clauses: [LAY-ORDER, LAY-BATCHNORM]
    prototxt: |
      layer { name: "data" type: "Input" top: "data"
              input_param { shape { dim: 1 dim: 3 dim: 2 dim: 2 } } }
      layer { name: "batchnorm1" type: "BatchNorm" bottom: "data" top: "batchnorm1" }
      layer { name: "scale2" type: "Scale" bottom: "batchnorm1" top: "batchnorm1"
              scale_param { bias_term: true } }
      layer { name: "convolution3" type: "Convolution" bottom: "batchnorm1" top: "convolution3"
              convolution_param { num_output: 2 kernel_size: 3 pad: 1 stride: 1 } }
    weights:
      batchnorm1:
        - {shape: [3], uniform: [-1, 1], seed: 2}
        - {shape: [3], uniform: [0.5, 2], seed: 3}
        - {shape: [1], uniform: [0.5, 2], seed: 4}
      scale2:
        - {shape: [3], uniform: [-1, 1], seed: 5}
        - {shape: [3], uniform: [-1, 1], seed: 6}
      convolution3:
        - {shape: [2, 3, 3, 3], uniform: [-1, 1], seed: 8}
        - {shape: [2], uniform: [-1, 1], seed: 9}
    inputs: {data: {shape: [1, 3, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [convolution3]
    expect:
      blobs:
        convolution3:
          shape: [1, 2, 2, 2]
          values: [1.1758984, 0.82700497, -0.37773246, 0.966501, 0.77858555, 1.0899935,
            0.32167965, -0.0022403002]
    recorded: [caffe-1.0]

  - id: layers/usual/input-scale
    why: A Scale overwrites the input.
    clauses: [LAY-ORDER, LAY-SCALE]
    prototxt: |
      layer { name: "data" type: "Input" top: "data"
              input_param { shape { dim: 1 dim: 3 dim: 2 dim: 2 } } }
      layer { name: "scale1" type: "Scale" bottom: "data" top: "data"
              scale_param { bias_term: true } }
      layer { name: "relu2" type: "ReLU" bottom: "data" top: "relu2" }
    weights:
      scale1:
        - {shape: [3], uniform: [-1, 1], seed: 2}
        - {shape: [3], uniform: [-1, 1], seed: 3}
    inputs: {data: {shape: [1, 3, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [relu2]
    expect:
      blobs:
        relu2:
          shape: [1, 3, 2, 2]
          values: [0, 0, 0, 0, 0.2894956, 0.9245874, 1.1527175, 0.44656447, 0.061841056,
            0.45088753, 0.1526081, 0.30660698]
    recorded: [caffe-1.0]

  - id: layers/usual/dense-batch-norm
    why: A BatchNorm and a Scale follow an InnerProduct.
    clauses: [LAY-ORDER, LAY-BATCHNORM]
    prototxt: |
      layer { name: "data" type: "Input" top: "data"
              input_param { shape { dim: 1 dim: 3 dim: 2 dim: 2 } } }
      layer { name: "innerproduct1" type: "InnerProduct" bottom: "data" top: "innerproduct1"
              inner_product_param { num_output: 3 } }
      layer { name: "batchnorm2" type: "BatchNorm" bottom: "innerproduct1" top: "innerproduct1" }
      layer { name: "scale3" type: "Scale" bottom: "innerproduct1" top: "innerproduct1"
              scale_param { bias_term: true } }
    weights:
      innerproduct1:
        - {shape: [3, 12], uniform: [-1, 1], seed: 2}
        - {shape: [3], uniform: [-1, 1], seed: 3}
      batchnorm2:
        - {shape: [3], uniform: [-1, 1], seed: 5}
        - {shape: [3], uniform: [0.5, 2], seed: 6}
        - {shape: [1], uniform: [0.5, 2], seed: 7}
      scale3:
        - {shape: [3], uniform: [-1, 1], seed: 8}
        - {shape: [3], uniform: [-1, 1], seed: 9}
    inputs: {data: {shape: [1, 3, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [innerproduct1]
    expect:
      blobs: {innerproduct1: [[0.70319295, 0.8659897, 0.5555295]]}
    recorded: [caffe-1.0]

  - id: layers/usual/dense-head
    why: A classifier ends in two InnerProducts, with a Dropout between them.
    clauses: [LAY-ORDER, LAY-INNER-PRODUCT]
    prototxt: |
      layer { name: "data" type: "Input" top: "data"
              input_param { shape { dim: 1 dim: 3 dim: 2 dim: 2 } } }
      layer { name: "innerproduct1" type: "InnerProduct" bottom: "data" top: "innerproduct1"
              inner_product_param { num_output: 3 } }
      layer { name: "prelu2" type: "PReLU" bottom: "innerproduct1" top: "innerproduct1" }
      layer { name: "dropout3" type: "Dropout" bottom: "innerproduct1" top: "innerproduct1"
              dropout_param { dropout_ratio: 0.5 } }
      layer { name: "innerproduct4" type: "InnerProduct" bottom: "innerproduct1" top: "innerproduct4"
              inner_product_param { num_output: 3 } }
      layer { name: "softmax5" type: "Softmax" bottom: "innerproduct4" top: "softmax5" }
    weights:
      innerproduct1:
        - {shape: [3, 12], uniform: [-1, 1], seed: 2}
        - {shape: [3], uniform: [-1, 1], seed: 3}
      prelu2:
        - {shape: [3], uniform: [-1, 1], seed: 5}
      innerproduct4:
        - {shape: [3, 3], uniform: [-1, 1], seed: 8}
        - {shape: [3], uniform: [-1, 1], seed: 9}
    inputs: {data: {shape: [1, 3, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [softmax5]
    expect:
      blobs: {softmax5: [[0.910771, 0.029796908, 0.059432052]]}
    recorded: [caffe-1.0]

  - id: layers/usual/pooled-head
    why: A classifier ends in global pooling and a Softmax.
    clauses: [LAY-ORDER, LAY-SOFTMAX]
    prototxt: |
      layer { name: "data" type: "Input" top: "data"
              input_param { shape { dim: 1 dim: 3 dim: 2 dim: 2 } } }
      layer { name: "convolution1" type: "Convolution" bottom: "data" top: "convolution1"
              convolution_param { num_output: 2 kernel_size: 3 pad: 1 stride: 1 } }
      layer { name: "pooling2" type: "Pooling" bottom: "convolution1" top: "pooling2"
              pooling_param { pool: AVE global_pooling: true } }
      layer { name: "softmax3" type: "Softmax" bottom: "pooling2" top: "softmax3" }
    weights:
      convolution1:
        - {shape: [2, 3, 3, 3], uniform: [-1, 1], seed: 2}
        - {shape: [2], uniform: [-1, 1], seed: 3}
    inputs: {data: {shape: [1, 3, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [softmax3]
    expect:
      blobs: {softmax3: [[[[0.1124382]], [[0.88756174]]]]}
    recorded: [caffe-1.0]

  - id: layers/usual/pooled-dense
    why: An InnerProduct reads the result of global pooling.
    clauses: [LAY-ORDER, LAY-INNER-PRODUCT]
    prototxt: |
      layer { name: "data" type: "Input" top: "data"
              input_param { shape { dim: 1 dim: 3 dim: 2 dim: 2 } } }
      layer { name: "convolution1" type: "Convolution" bottom: "data" top: "convolution1"
              convolution_param { num_output: 2 kernel_size: 3 pad: 1 stride: 1 } }
      layer { name: "pooling2" type: "Pooling" bottom: "convolution1" top: "pooling2"
              pooling_param { pool: AVE global_pooling: true } }
      layer { name: "innerproduct3" type: "InnerProduct" bottom: "pooling2" top: "innerproduct3"
              inner_product_param { num_output: 3 } }
    weights:
      convolution1:
        - {shape: [2, 3, 3, 3], uniform: [-1, 1], seed: 2}
        - {shape: [2], uniform: [-1, 1], seed: 3}
      innerproduct3:
        - {shape: [3, 2], uniform: [-1, 1], seed: 5}
        - {shape: [3], uniform: [-1, 1], seed: 6}
    inputs: {data: {shape: [1, 3, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [innerproduct3]
    expect:
      blobs: {innerproduct3: [[1.2068535, -0.24839157, -0.40239242]]}
    recorded: [caffe-1.0]

  - id: layers/usual/residual
    why: A convolution's result is added to its own input.
    clauses: [LAY-ORDER, LAY-ELTWISE]
    prototxt: |
      layer { name: "data" type: "Input" top: "data"
              input_param { shape { dim: 1 dim: 3 dim: 2 dim: 2 } } }
      layer { name: "convolution1" type: "Convolution" bottom: "data" top: "convolution1"
              convolution_param { num_output: 2 kernel_size: 3 pad: 1 stride: 1 } }
      layer { name: "convolution2" type: "Convolution" bottom: "convolution1" top: "convolution2"
              convolution_param { num_output: 2 kernel_size: 3 pad: 1 stride: 1 } }
      layer { name: "eltwise3" type: "Eltwise" bottom: "convolution2" bottom: "convolution1" top: "eltwise3"
              eltwise_param { operation: SUM } }
      layer { name: "relu4" type: "ReLU" bottom: "eltwise3" top: "eltwise3" }
    weights:
      convolution1:
        - {shape: [2, 3, 3, 3], uniform: [-1, 1], seed: 2}
        - {shape: [2], uniform: [-1, 1], seed: 3}
      convolution2:
        - {shape: [2, 2, 3, 3], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {data: {shape: [1, 3, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [eltwise3]
    expect:
      blobs:
        eltwise3:
          shape: [1, 2, 2, 2]
          values: [1.595826, 1.4226724, 1.0236409, 3.0569005, 0.24784553, 1.4874938, 3.8093152,
            0]
    recorded: [caffe-1.0]

  - id: layers/usual/branches
    why: A pooled branch and a convolved branch are joined.
    clauses: [LAY-ORDER, LAY-CONCAT]
    prototxt: |
      layer { name: "data" type: "Input" top: "data"
              input_param { shape { dim: 1 dim: 3 dim: 2 dim: 2 } } }
      layer { name: "convolution1" type: "Convolution" bottom: "data" top: "convolution1"
              convolution_param { num_output: 2 kernel_size: 3 pad: 1 stride: 1 } }
      layer { name: "pooling2" type: "Pooling" bottom: "convolution1" top: "pooling2"
              pooling_param { pool: MAX kernel_size: 3 stride: 1 pad: 1 } }
      layer { name: "concat3" type: "Concat" bottom: "pooling2" bottom: "convolution1" top: "concat3"
               }
    weights:
      convolution1:
        - {shape: [2, 3, 3, 3], uniform: [-1, 1], seed: 2}
        - {shape: [2], uniform: [-1, 1], seed: 3}
    inputs: {data: {shape: [1, 3, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [concat3]
    expect:
      blobs:
        concat3:
          shape: [1, 4, 2, 2]
          values: [-0.0379892, -0.0379892, -0.0379892, -0.0379892, 2.0701556, 2.0701556,
            2.0701556, 2.0701556, -0.48541248, -1.9402286, -2.071341, -0.0379892, 1.3492153,
            -0.34775794, 2.0701556, 0.6577139]
    recorded: [caffe-1.0]

  - id: layers/usual/lrn
    why: An LRN with AlexNet's settings follows a convolution.
    clauses: [LAY-ORDER, LAY-LRN-ACROSS]
    prototxt: |
      layer { name: "data" type: "Input" top: "data"
              input_param { shape { dim: 1 dim: 3 dim: 2 dim: 2 } } }
      layer { name: "convolution1" type: "Convolution" bottom: "data" top: "convolution1"
              convolution_param { num_output: 2 kernel_size: 3 pad: 1 stride: 1 } }
      layer { name: "relu2" type: "ReLU" bottom: "convolution1" top: "convolution1" }
      layer { name: "lrn3" type: "LRN" bottom: "convolution1" top: "lrn3"
              lrn_param { local_size: 5 alpha: 0.0001 beta: 0.75 } }
      layer { name: "pooling4" type: "Pooling" bottom: "lrn3" top: "pooling4"
              pooling_param { pool: MAX kernel_size: 2 stride: 2 } }
    weights:
      convolution1:
        - {shape: [2, 3, 3, 3], uniform: [-1, 1], seed: 2}
        - {shape: [2], uniform: [-1, 1], seed: 3}
    inputs: {data: {shape: [1, 3, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [pooling4]
    expect:
      blobs: {pooling4: [[[[0]], [[2.0700226]]]]}
    recorded: [caffe-1.0]

  - id: layers/usual/upsample
    why: A grouped deconvolution doubles the size, and a Crop trims the result.
    clauses: [LAY-ORDER, LAY-DECONV]
    prototxt: |
      layer { name: "data" type: "Input" top: "data"
              input_param { shape { dim: 1 dim: 3 dim: 2 dim: 2 } } }
      layer { name: "convolution1" type: "Convolution" bottom: "data" top: "convolution1"
              convolution_param { num_output: 2 kernel_size: 3 pad: 1 stride: 1 } }
      layer { name: "deconvolution2" type: "Deconvolution" bottom: "convolution1" top: "deconvolution2"
              convolution_param { num_output: 2 kernel_size: 4 stride: 2 group: 2 bias_term: false } }
      layer { name: "crop3" type: "Crop" bottom: "deconvolution2" bottom: "data" top: "crop3"
              crop_param { axis: 2 offset: 1 } }
    weights:
      convolution1:
        - {shape: [2, 3, 3, 3], uniform: [-1, 1], seed: 2}
        - {shape: [2], uniform: [-1, 1], seed: 3}
      deconvolution2:
        - {shape: [2, 1, 4, 4], uniform: [-1, 1], seed: 5}
    inputs: {data: {shape: [1, 3, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [crop3]
    expect:
      blobs:
        crop3:
          shape: [1, 2, 2, 2]
          values: [0.115907826, 0.73946023, -1.1456504, 1.4493865, 1.3153906, -0.59541243,
            0.41248685, 0.43345863]
    recorded: [caffe-1.0]

  - id: layers/inputs/one-axis
    why: An input and an output have one axis.
    clauses: [LAY-INPUTS]
    prototxt: |
      input: "x" input_shape { dim: 4 }
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" }
    inputs:
      x: {shape: [4], uniform: [-2, 2], seed: 1}
    outputs: [y]
    expect:
      blobs: {y: [0.2662463, 0.98312706, 1.884011, 0]}
    recorded: [caffe-1.0]

  - id: layers/inputs/three-axes
    why: An input and an output have three axes.
    clauses: [LAY-INPUTS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 }
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" }
    inputs:
      x: {shape: [2, 3, 2], uniform: [-2, 2], seed: 1}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 3, 2]
          values: [0.2662463, 0.98312706, 1.884011, 0, 0, 1.0515776, 1.5093948, 0.09226872,
            0, 1.1759864, 0, 0.42168146]
    recorded: [caffe-1.0]

  - id: layers/inputs/five-axes
    why: An input and an output have five axes.
    clauses: [LAY-INPUTS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 dim: 2 }
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" }
    inputs:
      x: {shape: [1, 2, 1, 2, 2], uniform: [-2, 2], seed: 1}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 1, 2, 2]
          values: [0.2662463, 0.98312706, 1.884011, 0, 0, 1.0515776, 1.5093948, 0.09226872]
    recorded: [caffe-1.0]

  - id: layers/parameter/silence-beside-an-output
    why: A Silence takes one of two branches.
    clauses: [LAY-PARAMETER]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "a" type: "ReLU" bottom: "x" top: "a" }
      layer { name: "y" type: "ReLU" bottom: "a" top: "y" }
      layer { name: "z" type: "ReLU" bottom: "a" top: "z" }
      layer { name: "silence" type: "Silence" bottom: "z" }
    inputs:
      x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.2662463, 0.98312706, 1.884011, 0, 0, 1.0515776, 1.5093948, 0.09226872]
    recorded: [caffe-1.0]

  - id: layers/inputs/two-readers
    why: Two layers read one input.
    clauses: [LAY-INPUTS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "y" type: "ReLU" bottom: "x" top: "y" }
      layer { name: "z" type: "ReLU" bottom: "x" top: "z" relu_param { negative_slope: 0.5 } }
    inputs:
      x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}
    outputs: [y, z]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.2662463, 0.98312706, 1.884011, 0, 0, 1.0515776, 1.5093948, 0.09226872]
        z:
          shape: [1, 2, 2, 2]
          values: [0.2662463, 0.98312706, 1.884011, -0.11128157, -0.111470595, 1.0515776,
            1.5093948, 0.09226872]
    recorded: [caffe-1.0]

  - id: layers/inputs/input-layer-two-readers
    why: Two layers read the top of an Input layer.
    clauses: [LAY-INPUTS]
    prototxt: |
      layer { name: "x" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 2 dim: 2 dim: 2 } } }
      layer { name: "y" type: "ReLU" bottom: "x" top: "y" }
      layer { name: "z" type: "ReLU" bottom: "x" top: "z" relu_param { negative_slope: 0.5 } }
    inputs:
      x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}
    outputs: [y, z]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.2662463, 0.98312706, 1.884011, 0, 0, 1.0515776, 1.5093948, 0.09226872]
        z:
          shape: [1, 2, 2, 2]
          values: [0.2662463, 0.98312706, 1.884011, -0.11128157, -0.111470595, 1.0515776,
            1.5093948, 0.09226872]
    recorded: [caffe-1.0]

  - id: layers/inputs/two-input-layers
    why: Two Input layers feed one Concat.
    clauses: [LAY-INPUTS]
    prototxt: |
      layer { name: "x" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 2 dim: 2 dim: 2 } } }
      layer { name: "w" type: "Input" top: "w"
              input_param { shape { dim: 1 dim: 2 dim: 2 dim: 2 } } }
      layer { name: "y" type: "Concat" bottom: "x" bottom: "w" top: "y" }
    inputs:
      x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}
      w: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 2}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 4, 2, 2]
          values: [0.2662463, 0.98312706, 1.884011, -0.22256313, -0.22294119, 1.0515776,
            1.5093948, 0.09226872, 0.36475894, 0.9965987, 0.38255233, 1.0616766, -0.75364524,
            -0.6135109, 0.90541446, 0.9563493]
    recorded: [caffe-1.0]

  - id: layers/inputs/unread
    why: One of two inputs has no reader.
    clauses: [LAY-INPUTS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      input: "w" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" }
    inputs:
      x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}
      w: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 2}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.2662463, 0.98312706, 1.884011, 0, 0, 1.0515776, 1.5093948, 0.09226872]
    recorded: [caffe-1.0]

  - id: layers/inputs/two-branches
    why: Each of two inputs has its own output.
    clauses: [LAY-INPUTS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      input: "w" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" }
      layer { name: "other" type: "ReLU" bottom: "w" top: "z" }
    inputs:
      x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}
      w: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 2}
    outputs: [y, z]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.2662463, 0.98312706, 1.884011, 0, 0, 1.0515776, 1.5093948, 0.09226872]
        z:
          shape: [1, 2, 2, 2]
          values: [0.36475894, 0.9965987, 0.38255233, 1.0616766, 0, 0, 0.90541446, 0.9563493]
    recorded: [caffe-1.0]

  - id: layers/phases/side-branch
    why: A layer for TRAIN has a top that nothing reads.
    clauses: [LAY-ORDER]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "a" type: "ReLU" bottom: "x" top: "a" }
      layer { name: "z" type: "ReLU" bottom: "a" top: "z" include { phase: TRAIN } }
      layer { name: "y" type: "Power" bottom: "a" top: "y" power_param { scale: 2 } }
    inputs:
      x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.5324926, 1.9662541, 3.768022, 0, 0, 2.1031551, 3.0187895, 0.18453744]
    recorded: [caffe-1.0]
