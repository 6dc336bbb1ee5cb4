# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: layers
tags: [extension, shufflenet]
cases:
  - id: layers/shufflenet/shuffle-plain
    why: One group, the default, moves no channel.
    clauses: [LAY-SHUFFLE]
    dialects: [caffe-1.0+shufflenet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 6 dim: 1 dim: 1 }
      layer { name: "shufflechannel" type: "ShuffleChannel" bottom: "x" top: "y" }
    inputs: {x: [[[[0]], [[1]], [[2]], [[3]], [[4]], [[5]]]]}
    expect:
      blobs: {y: [[[[0]], [[1]], [[2]], [[3]], [[4]], [[5]]]]}

  - id: layers/shufflenet/shuffle-group
    why: The top takes one channel from each group in turn.
    clauses: [LAY-SHUFFLE]
    dialects: [caffe-1.0+shufflenet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 6 dim: 1 dim: 1 }
      layer { name: "shufflechannel" type: "ShuffleChannel" bottom: "x" top: "y"
              shuffle_channel_param { group: 2 } }
    inputs: {x: [[[[0]], [[1]], [[2]], [[3]], [[4]], [[5]]]]}
    expect:
      blobs: {y: [[[[0]], [[3]], [[1]], [[4]], [[2]], [[5]]]]}

  - id: layers/shufflenet/shuffle-uneven
    why: A group that does not divide the channels loads, and aborts the pass.
    clauses: [LAY-SHUFFLE]
    dialects: [caffe-1.0+shufflenet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 6 dim: 1 dim: 1 }
      layer { name: "shufflechannel" type: "ShuffleChannel" bottom: "x" top: "y"
              shuffle_channel_param { group: 4 } }
    inputs: {x: [[[[0]], [[1]], [[2]], [[3]], [[4]], [[5]]]]}
    expect: {rejected: 4 does not divide 6}

  - id: layers/shufflenet/shuffle-in-place
    why: In place, a channel is overwritten before it moves.
    clauses: [LAY-SHUFFLE]
    dialects: [caffe-1.0+shufflenet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 1 dim: 1 }
      layer { name: "shufflechannel" type: "ShuffleChannel" bottom: "x" top: "x"
              shuffle_channel_param { group: 2 } }
    inputs: {x: [[[[0]], [[1]], [[2]], [[3]]]]}
    expect:
      blobs: {x: [[[[0]], [[1]], [[1]], [[3]]]]}

  - id: layers/shufflenet/depthwise-plain
    why: Each channel has its own filter and bias.
    clauses: [LAY-CONV-DEPTHWISE]
    dialects: [caffe-1.0+shufflenet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 3 }
      layer { name: "convolutiondepthwise" type: "ConvolutionDepthwise" bottom: "x" top: "y"
              convolution_param { kernel_h: 1 kernel_w: 2 stride: 1 pad: 0 } }
    weights: {convolutiondepthwise: [[[[[1, 10]]], [[[2, 0]]]], [0, 1]]}
    inputs: {x: [[[[1, 2, 3]], [[4, 5, 6]]]]}
    expect:
      blobs: {y: [[[[21, 32]], [[9, 11]]]]}

  - id: layers/shufflenet/depthwise-dilation
    why: ConvolutionDepthwise obeys dilation.
    clauses: [LAY-CONV-DEPTHWISE]
    dialects: [caffe-1.0+shufflenet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 3 }
      layer { name: "convolutiondepthwise" type: "ConvolutionDepthwise" bottom: "x" top: "y"
              convolution_param { kernel_h: 1 kernel_w: 2 stride: 1 pad: 0 dilation: 2 } }
    weights: {convolutiondepthwise: [[[[[1, 10]]], [[[2, 0]]]], [0, 1]]}
    inputs: {x: [[[[1, 2, 3]], [[4, 5, 6]]]]}
    expect:
      blobs: {y: [[[[31]], [[9]]]]}

  - id: layers/shufflenet/depthwise-num-output
    why: ConvolutionDepthwise ignores num_output.
    clauses: [LAY-CONV-DEPTHWISE]
    dialects: [caffe-1.0+shufflenet]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 3 }
      layer { name: "convolutiondepthwise" type: "ConvolutionDepthwise" bottom: "x" top: "y"
              convolution_param { kernel_h: 1 kernel_w: 2 stride: 1 pad: 0 num_output: 7 } }
    weights: {convolutiondepthwise: [[[[[1, 10]]], [[[2, 0]]]], [0, 1]]}
    inputs: {x: [[[[1, 2, 3]], [[4, 5, 6]]]]}
    expect:
      blobs: {y: [[[[21, 32]], [[9, 11]]]]}

  - id: layers/shufflenet/shuffle-channel-recorded
    why: A generated net with ShuffleChannel, as the layer code behind `shufflenet` computed
      it.
    clauses: [LAY-SHUFFLE]
    dialects: [caffe-1.0+shufflenet]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [2, 6, 4] } } }
      layer { name: "l0" type: "ShuffleChannel" bottom: "data" top: "b0"
              shuffle_channel_param { group: 3 } }
      layer { name: "l1" type: "Scale" bottom: "b0" top: "b0" scale_param { bias_term: true } }
      layer { name: "l2" type: "Convolution" bottom: "b0" top: "b2"
              convolution_param { num_output: 1 kernel_size: 1 } }
    weights:
      l2:
        - shape: [1, 6, 1, 1]
          values: [0.15044612, 0.62897706, 0.30247667, 0.52972573, 0.12447037, -0.567653]
        - [-0.51964974]
      l1:
        - [-0.016860504, -0.32502344, 0.31319323, -0.1468807, -0.71356475, -2.0104687]
        - [0.24762087, -0.0871459, 0.39101416, -0.42057323, 0.51501125, -0.39425346]
    inputs:
      data:
        shape: [2, 6, 4]
        values: [0.37656513, -0.54774034, -1.6416813, 0.72888917, -3.214141, -0.19467133,
          -0.8309072, -0.14437495, -0.14650364, 0.159783, 1.2728206, -0.5938309, -0.6201403,
          0.08172948, 0.3358629, -0.7777854, 0.05085339, -0.27002814, -1.2370708, 0.6650068,
          0.6798594, -0.48118517, 1.3266487, -0.12653632, 1.4179041, 0.63509727, -1.9669708,
          -0.35753858, 0.31663147, 0.53704405, -1.4257044, -0.19283603, -0.3724222, 1.4738641,
          -1.6361682, 0.8798694, 1.4604656, 0.4526836, 0.62619376, -0.9976821, 0.25449443,
          -0.80340445, -0.24036993, 2.71344, -0.28582543, 1.3446083, -2.359452, -0.9944209]
    expect:
      blobs:
        b2:
          shape: [2, 1, 4, 1]
          values: [0.7610395, -0.9519423, 0.8218, -0.23536912, -0.73772323, 0.7196927,
            -2.6745276, -1.3070004]
    recorded: [caffe-1.0+shufflenet]

  - id: layers/shufflenet/convolution-depthwise-recorded
    why: A generated net with ConvolutionDepthwise, as the layer code behind `shufflenet`
      computed it.
    clauses: [LAY-CONV-DEPTHWISE]
    dialects: [caffe-1.0+shufflenet]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data"
              input_param { shape { dim: [1, 2, 11, 9] } } }
      layer { name: "l0" type: "ConvolutionDepthwise" bottom: "data" top: "b0"
              convolution_param { num_output: 7 group: 4 kernel_size: 1 stride: 2 pad: 0 } }
    weights: {l0: [[[[[0.7138069]]], [[[0.040375743]]]], [0.09575541, 0.3042627]]}
    inputs:
      data:
        shape: [1, 2, 11, 9]
        values: [-0.5687943, 0.0956528, 1.0888643, 1.0709002, 1.0439838, -1.5056907, 1.6723751,
          0.08366038, 1.3831242, 0.48066127, -1.4718578, 0.049518898, 1.0791343, -1.1382307,
          1.7411461, 1.7400277, -1.2941394, -2.0821505, 0.03314294, -0.004512017, 2.3405178,
          -0.21290137, 0.66926503, 0.26894888, 0.013546413, 1.0469174, 0.024608722, 0.20464037,
          -2.1999145, 0.2539197, 1.2573179, -2.087728, 0.13581097, 1.3045301, -0.2228028,
          -0.14190935, -0.40591076, -0.16569214, 0.52673835, -0.71013975, 0.41089296,
          -1.4407715, 0.9204644, 1.6374938, 0.7647619, 1.1081399, 0.90845996, 1.3588166,
          0.28484368, 0.5020792, 0.023756279, 0.10404316, -0.7391452, -1.1165032, -2.149849,
          -0.54708076, -0.49222732, -1.5407622, -0.3015349, 0.37999395, 0.2937579, -1.9211361,
          1.9120696, 0.41864553, -0.71838784, -1.5940118, -0.9667972, -1.3069817, -1.6242735,
          1.4093654, -1.5199431, 0.4790163, 0.5201189, -0.9436593, 0.16369708, 1.0492964,
          0.95704436, 0.06829442, 2.03854, -0.052975956, 0.26143166, 0.678127, 2.5821767,
          0.033848897, -0.38282084, 1.2618382, 0.01701421, -1.5199018, -1.0532302, -0.6672893,
          0.9164117, -1.997335, -0.63278985, 0.5419778, -0.6845273, -0.37874907, -0.079544716,
          -2.0071058, 0.011508657, -0.34841323, -0.7659712, 0.0066425833, 1.2887247, 1.0098692,
          -2.3246655, -1.9678133, 0.33979425, -0.06729033, 1.3137056, -1.5822492, 0.48940757,
          1.2589184, -0.24361667, 1.3132873, -0.014377585, -0.6168568, 0.5558226, -0.43932256,
          -0.57510895, -0.7923881, -0.7897032, -0.73333395, -0.9308292, 0.8296417, -1.0297437,
          -1.5506263, -1.4245086, 1.7010864, 0.16616404, 0.17504455, 0.24224837, -0.10888368,
          -0.10474803, -1.0126929, 0.7199503, 0.4287, -0.36056378, 0.43255734, 0.6379656,
          -1.6158518, -0.36943948, -2.8040721, -0.2815447, -1.373256, -1.7096963, -0.7936401,
          0.5877978, 1.5138454, -0.7283524, 0.45012656, 0.8571846, -0.7087555, 0.40796772,
          1.1564544, 0.66947967, -0.21061781, 0.618309, 0.5179721, -2.0094385, -0.95581824,
          0.48804086, -0.5320652, -1.2949896, -0.40632325, -0.9394327, 1.407116, 1.1148888,
          0.46137658, -0.86771744, -0.8598668, 0.982059, 1.1880581, -0.35998046, 2.4072764,
          -0.10746206, 1.0491585, 0.5343945, 0.15630236, -0.4556517, -2.0122252, 0.42883235,
          -0.22630171, -0.540376, 0.7719998, -1.2803861, 0.45078552, 0.34581542, 0.457968,
          1.282532, -1.0229169, -1.3443356, 0.41670185, 1.6704608, -0.9572332, -0.8900088,
          1.1838117, 0.38381577, 0.09551023]
    expect:
      blobs:
        b0:
          shape: [1, 2, 6, 5]
          values: [-0.31025392, 0.8729943, 0.8409583, 1.2895083, 1.083039, 0.11941307,
            1.7664332, 0.57348144, 0.10542494, 0.11332129, -0.19398649, 0.4717449, 0.38905364,
            0.75278926, 0.64164776, -1.4388216, -0.25559986, -0.11948228, 0.30544183,
            1.460604, 0.46701986, 0.21260352, 0.77890027, 1.5508794, 0.28236714, 0.7498964,
            -0.35593438, -0.39286488, 0.038975846, 0.10397037, 0.29019526, 0.3045309,
            0.34503692, 0.22481078, 0.3015458, 0.2865247, 0.27226943, 0.2746538, 0.3377601,
            0.241655, 0.32157177, 0.3217275, 0.23902148, 0.19104621, 0.24881646, 0.3509554,
            0.29575884, 0.3251762, 0.26567084, 0.28278017, 0.35223144, 0.40145826, 0.34662324,
            0.31057352, 0.2230176, 0.26296166, 0.32108736, 0.2656137, 0.35205996, 0.308119]
    recorded: [caffe-1.0+shufflenet]
