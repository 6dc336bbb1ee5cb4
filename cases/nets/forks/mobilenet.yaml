# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: nets
tags: [extension, mobilenet]
cases:
  - id: nets/mobilenet/no-group
    why: Without group, each filter spans every channel.
    clauses: [NET-MOBILENET]
    dialects: [caffe-1.0+mobilenet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      layer { name: "depthwiseconvolution" type: "DepthwiseConvolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 3 } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 4, 5]}]
        - [depthwiseconvolution, DepthwiseConvolution, [x], {y: [1, 2, 2, 3]}, [[2, 2,
              3, 3], [2]]]

  - id: nets/mobilenet/group
    why: With group, each filter spans one channel.
    clauses: [NET-MOBILENET]
    dialects: [caffe-1.0+mobilenet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      layer { name: "depthwiseconvolution" type: "DepthwiseConvolution" bottom: "x" top: "y"
              convolution_param { num_output: 2 kernel_size: 3 group: 2 } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 4, 5]}]
        - [depthwiseconvolution, DepthwiseConvolution, [x], {y: [1, 2, 2, 3]}, [[2, 1,
              3, 3], [2]]]

  - id: nets/mobilenet/relu6
    why: The shapes that the layer code behind `mobilenet` gave a net with ReLU6.
    clauses: [NET-MOBILENET]
    dialects: [caffe-1.0+mobilenet]
    prototxt: |
      input: "data"
      input_shape { dim: 1 dim: 1 dim: 9 dim: 5 }
      layer { name: "l0" type: "ReLU6" bottom: "data" top: "b0" }
    expect:
      layers:
        - [input, Input, [], {data: [1, 1, 9, 5]}]
        - [l0, ReLU6, [data], {b0: [1, 1, 9, 5]}]
    recorded: [caffe-1.0+mobilenet]

  - id: nets/mobilenet/depthwise-convolution
    why: The shapes that the layer code behind `mobilenet` gave a net with DepthwiseConvolution.
    clauses: [NET-MOBILENET]
    dialects: [caffe-1.0+mobilenet]
    prototxt: |
      input: "data"
      input_shape { dim: 1 dim: 4 dim: 9 dim: 10 }
      layer { name: "l0" type: "DepthwiseConvolution" bottom: "data" top: "b0"
              convolution_param { num_output: 4 group: 4 kernel_size: 3 } }
    expect:
      layers:
        - [input, Input, [], {data: [1, 4, 9, 10]}]
        - [l0, DepthwiseConvolution, [data], {b0: [1, 4, 7, 8]}, [[4, 1, 3, 3], [4]]]
    recorded: [caffe-1.0+mobilenet]
