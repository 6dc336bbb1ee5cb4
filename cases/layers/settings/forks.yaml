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
