# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: nets
tags: [extension, fast-rcnn]
cases:
  - id: nets/fast-rcnn/roi-pooling
    why: The shapes that the layer code behind `fast-rcnn` gave a net with ROIPooling.
    clauses: [NET-FAST-RCNN]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      input: "data"
      input_shape { dim: 2 dim: 1 dim: 12 dim: 3 }
      input: "rois"
      input_shape { dim: 7 dim: 5 dim: 1 dim: 1 }
      layer { name: "l0" type: "ROIPooling" bottom: "data" bottom: "rois" top: "b0"
              roi_pooling_param { pooled_h: 3 pooled_w: 7 spatial_scale: 0.0625 } }
    expect:
      layers:
        - [input, Input, [], {data: [2, 1, 12, 3], rois: [7, 5, 1, 1]}]
        - [l0, ROIPooling, [data, rois], {b0: [7, 1, 3, 7]}]
    recorded: [caffe-1.0+fast-rcnn]

  - id: nets/fast-rcnn/roi-pooling-no-regions
    why: ROIPooling needs regions as its second bottom.
    clauses: [NET-FAST-RCNN]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data"
              input_param { shape { dim: [2, 2, 10, 8] } } }
      layer { name: "l0" type: "Convolution" bottom: "data" top: "b0"
              convolution_param { num_output: 1 kernel_size: 3 pad: 1 } }
      layer { name: "l1" type: "ROIPooling" bottom: "b0" top: "b1"
              roi_pooling_param { pooled_h: 2 pooled_w: 5 spatial_scale: 0.0625 } }
    expect:
      rejected: 'Check failed: MinBottomBlobs() <= bottom.size() (2 vs. 1) ROIPooling
        Layer takes at least 2 bottom blob(s) as input.'
    recorded: [caffe-1.0+fast-rcnn]

  - id: nets/fast-rcnn/roi-pooling-five-axes
    why: ROIPooling refuses five axes.
    clauses: [NET-FAST-RCNN]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      input: "data"
      input_shape { dim: 1 dim: 2 dim: 5 dim: 4 dim: 2 }
      input: "rois"
      input_shape { dim: 4 dim: 5 }
      layer { name: "l0" type: "ROIPooling" bottom: "data" bottom: "rois" top: "b0"
              roi_pooling_param { pooled_h: 7 pooled_w: 5 } }
    expect:
      rejected: 'Check failed: num_axes() <= 4 (5 vs. 4) Cannot use legacy accessors on
        Blobs with > 4 axes.'
    recorded: [caffe-1.0+fast-rcnn]

  - id: nets/fast-rcnn/dropout
    why: The shapes that the layer code behind `fast-rcnn` gave a net with Dropout.
    clauses: [NET-FAST-RCNN]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      input: "data"
      input_shape { dim: 1 dim: 2 dim: 8 dim: 5 }
      layer { name: "l0" type: "Dropout" bottom: "data" top: "b0"
              dropout_param { dropout_ratio: 0.1 scale_train: false } }
    expect:
      layers:
        - [input, Input, [], {data: [1, 2, 8, 5]}]
        - [l0, Dropout, [data], {b0: [1, 2, 8, 5]}]
    recorded: [caffe-1.0+fast-rcnn]

  - id: nets/fast-rcnn/smooth-l1loss
    why: The shapes that the layer code behind `fast-rcnn` gave a net with SmoothL1Loss.
    clauses: [NET-FAST-RCNN]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      input: "data"
      input_shape { dim: 2 dim: 4 dim: 3 dim: 2 }
      input: "data1"
      input_shape { dim: 2 dim: 4 dim: 3 dim: 2 }
      layer { name: "l0" type: "SmoothL1Loss" bottom: "data" bottom: "data1" top: "b0"
                loss_weight: 1 }
    expect:
      layers:
        - [input, Input, [], {data: [2, 4, 3, 2], data1: [2, 4, 3, 2]}]
        - [l0, SmoothL1Loss, [data, data1], {b0: []}]
    recorded: [caffe-1.0+fast-rcnn]

  - id: nets/fast-rcnn/smooth-l1loss-three-bottoms
    why: Weights come as a pair, so three bottoms are refused.
    clauses: [NET-FAST-RCNN]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      input: "data"
      input_shape { dim: 1 dim: 3 dim: 4 dim: 2 }
      input: "data1"
      input_shape { dim: 1 dim: 3 dim: 4 dim: 2 }
      input: "data2"
      input_shape { dim: 1 dim: 3 dim: 4 dim: 2 }
      layer { name: "l0" type: "Convolution" bottom: "data" top: "b0"
              convolution_param { num_output: 3 kernel_size: 3 pad: 1 } }
      layer { name: "l1" type: "SmoothL1Loss" bottom: "b0" bottom: "data1" bottom: "data2" top: "b1"
                }
    expect:
      rejected: 'Check failed: bottom.size() == 4 (3 vs. 4) If weights are used, must
        specify both inside and outside weights'
    recorded: [caffe-1.0+fast-rcnn]

  - id: nets/fast-rcnn/proposal-placeholders
    why: The number of regions is not known at set-up, so each top has one row.
    clauses: [NET-PROPOSAL]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      input: "scores" input_shape { dim: [1, 6, 4, 5] }
      input: "offsets" input_shape { dim: [1, 12, 4, 5] }
      input: "im_info" input_shape { dim: [1, 3] }
      layer { name: "proposal" type: "Python" bottom: "scores" bottom: "offsets" bottom: "im_info"
              top: "rois" top: "odds"
              python_param { module: "rpn.proposal_layer" layer: "ProposalLayer"
                             param_str: "{feat_stride: 16, scales: [2]}" } }
    expect:
      layers:
        - [input, Input, [], {scores: [1, 6, 4, 5], offsets: [1, 12, 4, 5], im_info: [1, 3]}]
        - [proposal, Python, [scores, offsets, im_info], {rois: [1, 5], odds: [1, 1, 1, 1]}]
