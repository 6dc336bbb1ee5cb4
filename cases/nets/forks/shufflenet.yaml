# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: nets
tags: [extension, shufflenet]
cases:
  - id: nets/shufflenet/no-stride
    why: ConvolutionDepthwise has no default stride.
    clauses: [NET-SHUFFLENET]
    dialects: [caffe-1.0+shufflenet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      layer { name: "convolutiondepthwise" type: "ConvolutionDepthwise" bottom: "x" top: "y"
              convolution_param { kernel_size: 3 pad: 1 } }
    expect: {rejected: 'Caffe reads an empty list, and dies'}

  - id: nets/shufflenet/num-output
    why: The top has the bottom's channels, whatever num_output says.
    clauses: [NET-SHUFFLENET]
    dialects: [caffe-1.0+shufflenet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      layer { name: "convolutiondepthwise" type: "ConvolutionDepthwise" bottom: "x" top: "y"
              convolution_param { num_output: 7 kernel_size: 3 stride: 1 pad: 1 } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 4, 5]}]
        - [convolutiondepthwise, ConvolutionDepthwise, [x], {y: [1, 2, 4, 5]}, [[2, 1,
              3, 3], [2]]]

  - id: nets/shufflenet/two-axes
    why: ShuffleChannel's top always has four axes.
    clauses: [NET-SHUFFLENET]
    dialects: [caffe-1.0+shufflenet]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 6 }
      layer { name: "shufflechannel" type: "ShuffleChannel" bottom: "x" top: "y" }
    expect:
      layers:
        - [input, Input, [], {x: [2, 6]}]
        - [shufflechannel, ShuffleChannel, [x], {y: [2, 6, 1, 1]}]

  - id: nets/shufflenet/shuffle-channel
    why: The shapes that the layer code behind `shufflenet` gave a net with ShuffleChannel.
    clauses: [NET-SHUFFLENET]
    dialects: [caffe-1.0+shufflenet]
    prototxt: |
      input: "data"
      input_shape { dim: 1 dim: 8 dim: 3 dim: 3 }
      layer { name: "l0" type: "ShuffleChannel" bottom: "data" top: "b0"
              shuffle_channel_param { group: 2 } }
    expect:
      layers:
        - [input, Input, [], {data: [1, 8, 3, 3]}]
        - [l0, ShuffleChannel, [data], {b0: [1, 8, 3, 3]}]
    recorded: [caffe-1.0+shufflenet]

  - id: nets/shufflenet/shuffle-channel-group-zero
    why: ShuffleChannel refuses a group of 0.
    clauses: [NET-SHUFFLENET]
    dialects: [caffe-1.0+shufflenet]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data"
              input_param { shape { dim: [1, 2, 2, 9] } } }
      layer { name: "l0" type: "ShuffleChannel" bottom: "data" top: "b0"
              shuffle_channel_param { group: 0 } }
    expect: {rejected: 'Check failed: group_ > 0 (0 vs. 0) group must be greater than
        0'}
    recorded: [caffe-1.0+shufflenet]

  - id: nets/shufflenet/convolution-depthwise
    why: The shapes that the layer code behind `shufflenet` gave a net with ConvolutionDepthwise.
    clauses: [NET-SHUFFLENET]
    dialects: [caffe-1.0+shufflenet]
    prototxt: |
      input: "data"
      input_shape { dim: 1 dim: 2 dim: 10 dim: 11 }
      layer { name: "l0" type: "ConvolutionDepthwise" bottom: "data" top: "b0"
              convolution_param { num_output: 4 kernel_size: 3 stride: 1 pad: 1 } }
    expect:
      layers:
        - [input, Input, [], {data: [1, 2, 10, 11]}]
        - [l0, ConvolutionDepthwise, [data], {b0: [1, 2, 10, 11]}, [[2, 1, 3, 3], [2]]]
    recorded: [caffe-1.0+shufflenet]

  - id: nets/shufflenet/convolution-depthwise-large-kernel
    why: A kernel beyond the input wraps around to a huge top.
    clauses: [NET-SHUFFLENET]
    dialects: [caffe-1.0+shufflenet]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data"
              input_param { shape { dim: [1, 3, 11, 10] } } }
      layer { name: "l0" type: "Convolution" bottom: "data" top: "b0"
              convolution_param { num_output: 4 kernel_size: 1 } }
      layer { name: "l1" type: "ConvolutionDepthwise" bottom: "b0" top: "b1"
              convolution_param { num_output: 4 kernel_size: 15 stride: 2 pad: 0 } }
    expect:
      rejected: 'Check failed: shape[i] <= 0x7fffffff / count_ (2147483647 vs. 536870911)
        blob size exceeds INT_MAX'
    recorded: [caffe-1.0+shufflenet]
