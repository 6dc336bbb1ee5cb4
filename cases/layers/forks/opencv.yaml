# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of OpenCV 4.14.0.
format: 1
suite: layers
tags: [extension, opencv]
cases:
  - id: layers/opencv/proposal-plain
    why: A narrow box stays, a score below 0 goes, and rows of zeros fill the top.
    clauses: [LAY-OPENCV-PROPOSAL]
    dialects: [caffe-1.0+opencv]
    prototxt: |
      input: "s" input_shape { dim: [1, 2, 1, 3] }
      input: "d" input_shape { dim: [1, 4, 1, 3] }
      input: "info" input_shape { dim: [1, 3] }
      layer { name: "y" bottom: "s" bottom: "d" bottom: "info" top: "y"
              type: "Proposal"
              proposal_param { ratio: 1 scale: 2 post_nms_topn: 4 } }
    inputs:
      s: [[[[0, 0, 0]], [[0.5, -0.1, 0.7]]]]
      d: [[[[0, 0, 0]], [[0, 0, 0]], [[-3, 0, 0]], [[0, 0, 0]]]]
      info: [[20.7, 50.7, 1]]
    expect:
      blobs:
        y: [[0, 24, 0, 49, 19], [0, 7.203407, 0, 8.796593, 19], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0]]
    recorded: [caffe-1.0+opencv]

  - id: layers/opencv/proposal-settings
    why: Smaller anchors stand closer together, and the weakest box is suppressed.
    clauses: [LAY-OPENCV-PROPOSAL]
    dialects: [caffe-1.0+opencv]
    prototxt: |
      input: "s" input_shape { dim: [1, 2, 1, 3] }
      input: "d" input_shape { dim: [1, 4, 1, 3] }
      input: "info" input_shape { dim: [1, 3] }
      layer { name: "y" bottom: "s" bottom: "d" bottom: "info" top: "y"
              type: "Proposal"
              proposal_param { ratio: 1 scale: 2 post_nms_topn: 4 base_size: 8
                               feat_stride: 4 nms_thresh: 0.5 } }
    inputs:
      s: [[[[0, 0, 0]], [[0.5, 0.1, 0.7]]]]
      d: [[[[0, 0, 0]], [[0, 0, 0]], [[0, 0, 0]], [[0, 0, 0]]]]
      info: [[20.7, 50.7, 1]]
    expect:
      blobs:
        y: [[0, 4, 0, 20, 12], [0, 0, 0, 12, 12], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0]]
    recorded: [caffe-1.0+opencv]

  - id: layers/opencv/normalize
    why: Each position is divided by its channels' length.
    clauses: [LAY-OPENCV-NORMALIZE]
    dialects: [caffe-1.0+opencv]
    prototxt: |
      input: "x" input_shape { dim: [1, 2, 1, 2] }
      layer { name: "y" bottom: "x" top: "y"
              type: "NormalizeBBox" normalize_bbox_param { across_spatial: false } }
    inputs:
      x: [[[[3, 5]], [[4, 12]]]]
    expect:
      blobs:
        y: [[[[0.6, 0.3846154]], [[0.8, 0.923077]]]]
    recorded: [caffe-1.0+opencv]

  - id: layers/opencv/priors-at-two-offsets
    why: Each prior stands at both offsets, and is clipped by default.
    clauses: [LAY-OPENCV-PRIORS]
    dialects: [caffe-1.0+opencv]
    prototxt: |
      input: "x" input_shape { dim: [1, 1, 1, 1] }
      input: "data" input_shape { dim: [1, 1, 4, 8] }
      layer { name: "y" bottom: "x" bottom: "data" top: "y"
              type: "PriorBox"
              prior_box_param { variance: 0.1 width: [2, 4] height: [6, 8]
                                offset_h: [0.5, 1] offset_w: [0.5, 0.25] } }
    inputs:
      x: [[[[0]]]]
      data: [[[[0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0], [0,
              0, 0, 0, 0, 0, 0, 0]]]]
    expect:
      blobs:
        y: [[[0.375, 0, 0.625, 1, 0.125, 0.25, 0.375, 1, 0.25, 0, 0.75, 1, 0, 0, 0.5, 1], [0.1,
              0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1]]]
    recorded: [caffe-1.0+opencv]

  - id: layers/opencv/priors-keep-fractions
    why: A size is not truncated, and `img_size` is ignored.
    clauses: [LAY-OPENCV-PRIORS]
    dialects: [caffe-1.0+opencv]
    prototxt: |
      input: "x" input_shape { dim: [1, 1, 1, 1] }
      input: "data" input_shape { dim: [1, 1, 4, 8] }
      layer { name: "y" bottom: "x" bottom: "data" top: "y"
              type: "PriorBox"
              prior_box_param { variance: 0.1 min_size: 2.5 max_size: 3.5 aspect_ratio: 4
                                clip: false img_size: 40 } }
    inputs:
      x: [[[[0]]]]
      data: [[[[0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0], [0,
              0, 0, 0, 0, 0, 0, 0]]]]
    expect:
      blobs:
        y: [[[0.34375, 0.1875, 0.65625, 0.8125, 0.3151225, 0.130245, 0.6848775, 0.869755, 0.1875,
              0.34375, 0.8125, 0.65625, 0.421875, -0.125, 0.578125, 1.125], [0.1, 0.1, 0.1, 0.1,
              0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1]]]
    recorded: [caffe-1.0+opencv]

  - id: layers/opencv/detections-in-pixels
    why: Sides count one more pixel, which lifts an overlap from 0.6 to 0.67.
    clauses: [LAY-OPENCV-DETECTIONS]
    dialects: [caffe-1.0+opencv]
    prototxt: |
      input: "l" input_shape { dim: [1, 12] }
      input: "c" input_shape { dim: [1, 6] }
      input: "p" input_shape { dim: [1, 1, 12] }
      layer { name: "y" bottom: "l" bottom: "c" bottom: "p" top: "y"
              type: "DetectionOutput"
              detection_output_param { num_classes: 2 share_location: true background_label_id: 0
                code_type: CENTER_SIZE variance_encoded_in_target: true
                nms_threshold: 0.63 keep_top_k: 2 normalized_bbox: false } }
    inputs:
      l: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      c: [[0, 0.9, 0, 0.8, 0, 0.3]]
      p: [[[0, 0, 3, 3, 1, 0, 4, 3, 6, -2, 12, 5]]]
    expect:
      blobs:
        y: [[[[0, 1, 0.9, 0, 0, 4, 4], [0, 1, 0.3, 6, -2, 13, 6]]]]
    recorded: [caffe-1.0+opencv]

  - id: layers/opencv/detections-clipped
    why: The corners stay in the picture, and a threshold above 0.67 keeps all three.
    clauses: [LAY-OPENCV-DETECTIONS]
    dialects: [caffe-1.0+opencv]
    prototxt: |
      input: "l" input_shape { dim: [1, 12] }
      input: "c" input_shape { dim: [1, 6] }
      input: "p" input_shape { dim: [1, 1, 12] }
      input: "data" input_shape { dim: [1, 1, 5, 8] }
      layer { name: "y" bottom: "l" bottom: "c" bottom: "p" bottom: "data" top: "y"
              type: "DetectionOutput"
              detection_output_param { num_classes: 2 share_location: true background_label_id: 0
                code_type: CENTER_SIZE variance_encoded_in_target: true
                nms_threshold: 0.7 keep_top_k: 3 normalized_bbox: false clip: true } }
    inputs:
      l: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      c: [[0, 0.9, 0, 0.8, 0, 0.3]]
      p: [[[0, 0, 3, 3, 1, 0, 4, 3, 6, -2, 12, 5]]]
      data: [[[[0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0], [0,
              0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0]]]]
    expect:
      blobs:
        y: [[[[0, 1, 0.9, 0, 0, 4, 4], [0, 1, 0.8, 1, 0, 5, 4], [0, 1, 0.3, 6, 0, 7, 4]]]]
    recorded: [caffe-1.0+opencv]

  - id: layers/opencv/detections-below-zero
    why: With no `confidence_threshold`, a score must be above 0.
    clauses: [LAY-OPENCV-DETECTIONS]
    dialects: [caffe-1.0+opencv]
    prototxt: |
      input: "l" input_shape { dim: [1, 12] }
      input: "c" input_shape { dim: [1, 6] }
      input: "p" input_shape { dim: [1, 1, 12] }
      layer { name: "y" bottom: "l" bottom: "c" bottom: "p" top: "y"
              type: "DetectionOutput"
              detection_output_param { num_classes: 2 share_location: true background_label_id: 0
                code_type: CENTER_SIZE variance_encoded_in_target: true
                nms_threshold: 0.4 keep_top_k: 3 } }
    inputs:
      l: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      c: [[0, 0.9, 0, -0.1, 0, -0.5]]
      p: [[[0, 0, 3, 3, 1, 0, 4, 3, 6, -2, 12, 5]]]
    expect:
      blobs:
        y: [[[[0, 1, 0.9, 0, 0, 3, 3]]]]
