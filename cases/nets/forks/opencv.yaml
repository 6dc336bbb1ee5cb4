# yaml-language-server: $schema=../../schema.json
# These follow from the clauses.
format: 1
suite: nets
tags: [extension, opencv]
cases:
  - id: nets/opencv/proposal
    why: The top has `post_nms_topn` rows, however few anchors there are.
    clauses: [NET-OPENCV]
    dialects: [caffe-1.0+opencv]
    prototxt: |
      input: "s" input_shape { dim: [1, 2, 1, 3] }
      input: "d" input_shape { dim: [1, 4, 1, 3] }
      input: "info" input_shape { dim: [1, 3] }
      layer { name: "y" bottom: "s" bottom: "d" bottom: "info" top: "y"
              type: "Proposal"
              proposal_param { ratio: 1 scale: 2 post_nms_topn: 4 } }
    expect:
      layers:
        - [input, Input, [], {s: [1, 2, 1, 3], d: [1, 4, 1, 3], info: [1, 3]}]
        - [y, Proposal, [s, d, info], {y: [4, 5]}]

  - id: nets/opencv/two-offsets
    why: A second pair of offsets doubles the priors.
    clauses: [NET-OPENCV]
    dialects: [caffe-1.0+opencv]
    prototxt: |
      input: "x" input_shape { dim: [1, 1, 2, 3] }
      input: "data" input_shape { dim: [1, 3, 10, 20] }
      layer { name: "y" bottom: "x" bottom: "data" top: "y"
              type: "PriorBox"
              prior_box_param { variance: 0.1 width: [2, 4] height: [6, 8]
                                offset_h: [0.5, 1] offset_w: [0.5, 0.25] } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 1, 2, 3], data: [1, 3, 10, 20]}]
        - [y, PriorBox, [x, data], {y: [1, 2, 96]}]

  - id: nets/opencv/normalize
    why: By default one factor serves all channels.
    clauses: [NET-OPENCV]
    dialects: [caffe-1.0+opencv]
    prototxt: |
      input: "x" input_shape { dim: [1, 2, 1, 2] }
      layer { name: "y" bottom: "x" top: "y"
              type: "NormalizeBBox" normalize_bbox_param { across_spatial: false } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 1, 2]}]
        - [y, NormalizeBBox, [x], {y: [1, 2, 1, 2]}, [[]]]

  - id: nets/opencv/detections
    why: The threshold may stand outside `nms_param`.
    clauses: [NET-OPENCV]
    dialects: [caffe-1.0+opencv]
    prototxt: |
      input: "l" input_shape { dim: [1, 8] }
      input: "c" input_shape { dim: [1, 4] }
      input: "p" input_shape { dim: [1, 1, 8] }
      layer { name: "y" bottom: "l" bottom: "c" bottom: "p" top: "y"
              type: "DetectionOutput"
              detection_output_param { num_classes: 2 share_location: true background_label_id: 0
                code_type: CENTER_SIZE variance_encoded_in_target: true
                nms_threshold: 0.4 keep_top_k: 1 } }
    expect:
      layers:
        - [input, Input, [], {l: [1, 8], c: [1, 4], p: [1, 1, 8]}]
        - [y, DetectionOutput, [l, c, p], {y: [1, 1, 1, 7]}]
