# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: nets
tags: [extension, rfcn]
cases:
  - id: nets/rfcn/bins
    why: The bins move from the channels to the last two axes.
    clauses: [NET-RFCN]
    dialects: [caffe-1.0+rfcn]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 18 dim: 4 dim: 5 }
      input: "z" input_shape { dim: 4 dim: 5 }
      layer { name: "psroipooling" type: "PSROIPooling" bottom: "x" bottom: "z" top: "y"
              psroi_pooling_param { spatial_scale: 1 output_dim: 2 group_size: 3 } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 18, 4, 5], z: [4, 5]}]
        - [psroipooling, PSROIPooling, [x, z], {y: [4, 2, 3, 3]}]

  - id: nets/rfcn/channels
    why: The channels must be output_dim times the bins.
    clauses: [NET-RFCN]
    dialects: [caffe-1.0+rfcn]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      input: "z" input_shape { dim: 3 dim: 5 }
      layer { name: "psroipooling" type: "PSROIPooling" bottom: "x" bottom: "z" top: "y"
              psroi_pooling_param { spatial_scale: 1 output_dim: 1 group_size: 2 } }
    expect: {rejected: 2 channels are not 1 x 2 x 2}

  - id: nets/rfcn/psroi-pooling
    why: The shapes that the layer code behind `rfcn` gave a net with PSROIPooling.
    clauses: [NET-RFCN]
    dialects: [caffe-1.0+rfcn]
    prototxt: |
      input: "data"
      input_shape { dim: 1 dim: 3 dim: 5 dim: 9 }
      input: "rois"
      input_shape { dim: 5 dim: 5 }
      layer { name: "l0" type: "PSROIPooling" bottom: "data" bottom: "rois" top: "b0"
              psroi_pooling_param { spatial_scale: 0.5 output_dim: 3 group_size: 1 } }
    expect:
      layers:
        - [input, Input, [], {data: [1, 3, 5, 9], rois: [5, 5]}]
        - [l0, PSROIPooling, [data, rois], {b0: [5, 3, 1, 1]}]
    recorded: [caffe-1.0+rfcn]

  - id: nets/rfcn/psroi-pooling-group-zero
    why: A group_size of 0 is refused.
    clauses: [NET-RFCN]
    dialects: [caffe-1.0+rfcn]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data"
              input_param { shape { dim: [2, 18, 10, 8] } } }
      layer { name: "in_rois" type: "Input" top: "rois" input_param { shape { dim: [6, 5] } } }
      layer { name: "l0" type: "PSROIPooling" bottom: "data" bottom: "rois" top: "b0"
              psroi_pooling_param { spatial_scale: 0.25 output_dim: 2 group_size: 0 } }
    expect:
      rejected: 'Check failed: psroi_pooling_param.group_size() > 0 (0 vs. 0) group_size
        must be > 0'
    recorded: [caffe-1.0+rfcn]
