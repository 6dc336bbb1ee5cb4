# Baselines for layers of forks, and cases that change one setting. All follow from the clauses.
format: 1
suite: layers
tags: [one-setting]
cases:
  - id: layers/ssd/detection-baseline
    why: The usual settings, with exactly `keep_top_k` detections, so that no row is padding.
    clauses: [LAY-SSD-DECODING, LAY-SSD-SUPPRESSION, LAY-SSD-ROWS]
    tags: [ssd]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 share_location: true background_label_id: 0
                nms_param { nms_threshold: 0.45 top_k: 100 } code_type: CENTER_SIZE keep_top_k: 2
                confidence_threshold: 0.25 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, 1, 0.875, 0, 0, 0.5, 0.5], [0, 1, 0.625, 0.5, 0.5, 1, 1]]]]}

  - id: layers/ssd/detection-only-share-location
    why: DetectionOutput with no `share_location`, and otherwise as its baseline.
    clauses: [LAY-SSD-DECODING, LAY-SSD-SUPPRESSION, LAY-SSD-ROWS]
    tags: [ssd]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 background_label_id: 0
                nms_param { nms_threshold: 0.45 top_k: 100 } code_type: CENTER_SIZE keep_top_k: 2
                confidence_threshold: 0.25 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, 1, 0.875, 0, 0, 0.5, 0.5], [0, 1, 0.625, 0.5, 0.5, 1, 1]]]]}

  - id: layers/ssd/detection-only-background
    why: DetectionOutput with no `background_label_id`, and otherwise as its baseline.
    clauses: [LAY-SSD-DECODING, LAY-SSD-SUPPRESSION, LAY-SSD-ROWS]
    tags: [ssd]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 share_location: true
                nms_param { nms_threshold: 0.45 top_k: 100 } code_type: CENTER_SIZE keep_top_k: 2
                confidence_threshold: 0.25 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, 1, 0.875, 0, 0, 0.5, 0.5], [0, 1, 0.625, 0.5, 0.5, 1, 1]]]]}

  - id: layers/ssd/detection-only-offsets
    why: DetectionOutput with a box that moves, and otherwise as its baseline.
    clauses: [LAY-SSD-DECODING, LAY-SSD-SUPPRESSION, LAY-SSD-ROWS]
    tags: [ssd]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 share_location: true background_label_id: 0
                nms_param { nms_threshold: 0.45 top_k: 100 } code_type: CENTER_SIZE keep_top_k: 2
                confidence_threshold: 0.25 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0.25, -0.25, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, 1, 0.875, 0, 0, 0.5, 0.5], [0, 1, 0.625, 0.5625, 0.4375, 1.0625, 0.9375]]]]}

  - id: layers/ssd/detection-only-code-type
    why: DetectionOutput with no `code_type` and a box that moves, and otherwise as its baseline.
    clauses: [LAY-SSD-DECODING, LAY-SSD-SUPPRESSION, LAY-SSD-ROWS]
    tags: [ssd]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 share_location: true background_label_id: 0
                nms_param { nms_threshold: 0.45 top_k: 100 } keep_top_k: 2
                confidence_threshold: 0.25 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0.25, -0.25, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, 1, 0.875, 0, 0, 0.5, 0.5], [0, 1, 0.625, 0.625, 0.375, 1, 1]]]]}

  - id: layers/ssd/detection-only-other-background
    why: DetectionOutput whose background is class 1, and otherwise as its baseline.
    clauses: [LAY-SSD-DECODING, LAY-SSD-SUPPRESSION, LAY-SSD-ROWS]
    tags: [ssd]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 share_location: true background_label_id: 1
                nms_param { nms_threshold: 0.45 top_k: 100 } code_type: CENTER_SIZE keep_top_k: 2
                confidence_threshold: 0.25 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.875, 0.125, 0.75, 0.25, 0.625, 0.375]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, 0, 0.875, 0, 0, 0.5, 0.5], [0, 0, 0.625, 0.5, 0.5, 1, 1]]]]}

  - id: layers/ssd/detection-only-two-labels
    why: DetectionOutput whose better box has the higher label, and otherwise as its baseline.
    clauses: [LAY-SSD-DECODING, LAY-SSD-SUPPRESSION, LAY-SSD-ROWS]
    tags: [ssd]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 9 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 3 share_location: true background_label_id: 0
                nms_param { nms_threshold: 0.45 top_k: 100 } code_type: CENTER_SIZE keep_top_k: 2
                confidence_threshold: 0.25 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.125, 0, 0.875, 1, 0, 0, 0.375, 0.625, 0]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, 1, 0.625, 0.5, 0.5, 1, 1], [0, 2, 0.875, 0, 0, 0.5, 0.5]]]]}

  - id: layers/ssd/detection-only-nothing
    why: DetectionOutput that finds nothing, and otherwise as its baseline.
    clauses: [LAY-SSD-DECODING, LAY-SSD-SUPPRESSION, LAY-SSD-ROWS]
    tags: [ssd]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 share_location: true background_label_id: 0
                nms_param { nms_threshold: 0.45 top_k: 100 } code_type: CENTER_SIZE keep_top_k: 2
                confidence_threshold: 0.25 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[1, 0, 1, 0, 1, 0]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, -1, -1, -1, -1, -1, -1]]]]}

  - id: layers/ssd/detection-only-top-k
    why: DetectionOutput with no `top_k`, and otherwise as its baseline.
    clauses: [LAY-SSD-DECODING, LAY-SSD-SUPPRESSION, LAY-SSD-ROWS]
    tags: [ssd]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 share_location: true background_label_id: 0
                nms_param { nms_threshold: 0.45 } code_type: CENTER_SIZE keep_top_k: 2
                confidence_threshold: 0.25 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, 1, 0.875, 0, 0, 0.5, 0.5], [0, 1, 0.625, 0.5, 0.5, 1, 1]]]]}

  - id: layers/ssd/detection-only-keep-top-k
    why: DetectionOutput with no `keep_top_k`, and otherwise as its baseline.
    clauses: [LAY-SSD-DECODING, LAY-SSD-SUPPRESSION, LAY-SSD-ROWS]
    tags: [ssd]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 share_location: true background_label_id: 0
                nms_param { nms_threshold: 0.45 top_k: 100 } code_type: CENTER_SIZE
                confidence_threshold: 0.25 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, 1, 0.875, 0, 0, 0.5, 0.5], [0, 1, 0.625, 0.5, 0.5, 1, 1]]]]}

  - id: layers/ssd/detection-only-keep-one
    why: DetectionOutput that keeps one box, and otherwise as its baseline.
    clauses: [LAY-SSD-DECODING, LAY-SSD-SUPPRESSION, LAY-SSD-ROWS]
    tags: [ssd]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 share_location: true background_label_id: 0
                nms_param { nms_threshold: 0.45 top_k: 100 } code_type: CENTER_SIZE keep_top_k: 1
                confidence_threshold: 0.25 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, 1, 0.875, 0, 0, 0.5, 0.5]]]]}

  - id: layers/ssd/detection-only-transform
    why: DetectionOutput has a mean only to draw pictures, so the mean changes no detection.
    clauses: [LAY-SSD-DECODING, LAY-SSD-SUPPRESSION, LAY-SSD-ROWS]
    tags: [ssd]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              transform_param { mean_value: 104 mean_value: 117 mean_value: 123 }
              detection_output_param { num_classes: 2 share_location: true background_label_id: 0
                nms_param { nms_threshold: 0.45 top_k: 100 } code_type: CENTER_SIZE keep_top_k: 2
                confidence_threshold: 0.25 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, 1, 0.875, 0, 0, 0.5, 0.5], [0, 1, 0.625, 0.5, 0.5, 1, 1]]]]}

  - id: layers/ssd/detection-only-eta
    why: With `eta`, the threshold falls below the overlap of the two best boxes.
    clauses: [LAY-SSD-DECODING, LAY-SSD-SUPPRESSION, LAY-SSD-ROWS]
    tags: [ssd]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 share_location: true background_label_id: 0
                nms_param { nms_threshold: 0.75 eta: 0.5 top_k: 100 } code_type: CENTER_SIZE
                keep_top_k: 2 confidence_threshold: 0.25 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, 1, 0.875, 0, 0, 0.5, 0.5], [0, 1, 0.625, 0.5, 0.5, 1, 1]]]]}

  - id: layers/ssd/detection-only-visualize-threshold
    why: A setting for drawing the detections changes none of them.
    clauses: [LAY-SSD-DECODING, LAY-SSD-SUPPRESSION, LAY-SSD-ROWS]
    tags: [ssd]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 share_location: true background_label_id: 0
                nms_param { nms_threshold: 0.45 top_k: 100 } code_type: CENTER_SIZE
                keep_top_k: 2 confidence_threshold: 0.25 visualize_threshold: 0.75 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, 1, 0.875, 0, 0, 0.5, 0.5], [0, 1, 0.625, 0.5, 0.5, 1, 1]]]]}

  - id: layers/ssd/prior-box-only-ratios
    why: PriorBox with two aspect ratios, and otherwise as published nets write it.
    clauses: [LAY-SSD-PRIORS]
    tags: [ssd]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 1 }
      input: "image" input_shape { dim: 1 dim: 1 dim: 10 dim: 10 }
      layer { name: "priorbox" type: "PriorBox" bottom: "x" bottom: "image" top: "y"
              prior_box_param { min_size: 4 max_size: 9 aspect_ratio: 4 aspect_ratio: 6.25
                flip: true clip: false step: 10 offset: 0.5
                variance: 0.1 variance: 0.1 variance: 0.2 variance: 0.2 } }
    inputs:
      x: [[[[0]]]]
      image: {shape: [1, 1, 10, 10], fill: 0}
    expect:
      blobs:
        y:
          shape: [1, 2, 24]
          values: [0.3, 0.3, 0.7, 0.7, 0.2, 0.2, 0.8, 0.8, 0.1, 0.4, 0.9, 0.6,
            0.4, 0.1, 0.6, 0.9, 0, 0.42, 1, 0.58, 0.42, 0, 0.58, 1,
            0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2,
            0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2]

  - id: layers/ssd/prior-box-only-sizes
    why: With two sizes, all boxes of the first come before those of the second.
    clauses: [LAY-SSD-PRIORS]
    tags: [ssd]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 1 }
      input: "image" input_shape { dim: 1 dim: 1 dim: 10 dim: 10 }
      layer { name: "priorbox" type: "PriorBox" bottom: "x" bottom: "image" top: "y"
              prior_box_param { min_size: 4 min_size: 2 max_size: 9 max_size: 8 aspect_ratio: 4
                flip: true clip: false step: 10 offset: 0.5
                variance: 0.1 variance: 0.1 variance: 0.2 variance: 0.2 } }
    inputs:
      x: [[[[0]]]]
      image: {shape: [1, 1, 10, 10], fill: 0}
    expect:
      blobs:
        y:
          shape: [1, 2, 32]
          values: [0.3, 0.3, 0.7, 0.7, 0.2, 0.2, 0.8, 0.8, 0.1, 0.4, 0.9, 0.6,
            0.4, 0.1, 0.6, 0.9, 0.4, 0.4, 0.6, 0.6, 0.3, 0.3, 0.7, 0.7,
            0.3, 0.45, 0.7, 0.55, 0.45, 0.3, 0.55, 0.7, 0.1, 0.1, 0.2, 0.2,
            0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2,
            0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2,
            0.1, 0.1, 0.2, 0.2]

  - id: layers/ssd/prior-box-only-fractional-min
    why: PriorBox rounds `min_size` down, and is otherwise as published nets write it.
    clauses: [LAY-SSD-PRIORS]
    tags: [ssd]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 1 }
      input: "image" input_shape { dim: 1 dim: 1 dim: 10 dim: 10 }
      layer { name: "priorbox" type: "PriorBox" bottom: "x" bottom: "image" top: "y"
              prior_box_param { min_size: 4.75 max_size: 9 aspect_ratio: 4
                flip: true clip: false step: 10 offset: 0.5
                variance: 0.1 variance: 0.1 variance: 0.2 variance: 0.2 } }
    inputs:
      x: [[[[0]]]]
      image: {shape: [1, 1, 10, 10], fill: 0}
    expect:
      blobs:
        y:
          shape: [1, 2, 16]
          values: [0.3, 0.3, 0.7, 0.7, 0.2, 0.2, 0.8, 0.8, 0.1, 0.4, 0.9, 0.6,
            0.4, 0.1, 0.6, 0.9, 0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2,
            0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2]

  - id: layers/ssd/prior-box-only-fractional-max
    why: PriorBox rounds `max_size` down, and is otherwise as published nets write it.
    clauses: [LAY-SSD-PRIORS]
    tags: [ssd]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 1 }
      input: "image" input_shape { dim: 1 dim: 1 dim: 10 dim: 10 }
      layer { name: "priorbox" type: "PriorBox" bottom: "x" bottom: "image" top: "y"
              prior_box_param { min_size: 4 max_size: 9.75 aspect_ratio: 4
                flip: true clip: false step: 10 offset: 0.5
                variance: 0.1 variance: 0.1 variance: 0.2 variance: 0.2 } }
    inputs:
      x: [[[[0]]]]
      image: {shape: [1, 1, 10, 10], fill: 0}
    expect:
      blobs:
        y:
          shape: [1, 2, 16]
          values: [0.3, 0.3, 0.7, 0.7, 0.2, 0.2, 0.8, 0.8, 0.1, 0.4, 0.9, 0.6,
            0.4, 0.1, 0.6, 0.9, 0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2,
            0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2]

  - id: layers/senet/axpy-baseline
    why: Axpy on a single sample, as a deployed net runs it.
    clauses: [LAY-AXPY]
    tags: [extension, senet]
    dialects: [caffe-1.0+senet]
    prototxt: |
      input: "a" input_shape { dim: 1 dim: 2 dim: 1 dim: 1 }
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      input: "added" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "y" type: "Axpy" bottom: "a" bottom: "x" bottom: "added" top: "y" }
    inputs:
      a: [[[[2]], [[3]]]]
      x: [[[[1, 2]], [[3, 4]]]]
      added: [[[[10, 20]], [[30, 40]]]]
    expect:
      blobs: {y: [[[[12, 24]], [[39, 52]]]]}
