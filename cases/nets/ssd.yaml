# yaml-language-server: $schema=../schema.json
# The layers of the SSD fork. Its answers follow from the clauses, and a build of the fork agrees.
# A row is [name, type, bottoms, {top: shape}, parameter shapes].
format: 1
suite: nets
tags: [ssd]
cases:
  - id: nets/ssd/permute
    why: Permute moves channels last, and exists only in ssd.
    clauses: [NET-SSD-FEATURES, NET-TYPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "permute" type: "Permute" bottom: "x" top: "y"
              permute_param { order: [0, 2, 3, 1] } }
    expect:
      caffe-1.0: {rejected: only the SSD fork has this layer}
      caffe-master: {rejected: only the SSD fork has this layer}
      ssd:
        layers:
          - [in, Input, [], {x: [2, 3, 4, 5]}]
          - [permute, Permute, [x], {y: [2, 4, 5, 3]}]
    recorded: [caffe-1.0]

  - id: nets/ssd/permute-partial
    why: Axes that order leaves out follow in rising order.
    clauses: [NET-SSD-FEATURES]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "permute" type: "Permute" bottom: "x" top: "y" permute_param { order: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [permute, Permute, [x], {y: [4, 2, 3, 5]}]

  - id: nets/ssd/permute-repeated
    why: An axis cannot appear twice in order.
    clauses: [NET-SSD-FEATURES]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "permute" type: "Permute" bottom: "x" top: "y"
              permute_param { order: [0, 1, 1] } }
    expect: {rejected: axis 1 is repeated}

  - id: nets/ssd/permute-out-of-range
    why: order cannot name an axis that is not there.
    clauses: [NET-SSD-FEATURES]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "permute" type: "Permute" bottom: "x" top: "y" permute_param { order: 4 } }
    expect: {rejected: there is no axis 4}

  - id: nets/ssd/normalize
    why: Normalize shares one scale unless told otherwise, and exists only in ssd.
    clauses: [NET-SSD-FEATURES, NET-TYPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "normalize" type: "Normalize" bottom: "x" top: "y" }
    expect:
      caffe-1.0: {rejected: only the SSD fork has this layer}
      caffe-master: {rejected: only the SSD fork has this layer}
      ssd:
        layers:
          - [in, Input, [], {x: [2, 3, 4, 5]}]
          - [normalize, Normalize, [x], {y: [2, 3, 4, 5]}, [[]]]
    recorded: [caffe-1.0]

  - id: nets/ssd/normalize-per-channel
    why: The Normalize of SSD300 has a scale for each channel.
    clauses: [NET-SSD-FEATURES]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "normalize" type: "Normalize" bottom: "x" top: "y"
              norm_param { across_spatial: false channel_shared: false } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [normalize, Normalize, [x], {y: [2, 3, 4, 5]}, [[3]]]

  - id: nets/ssd/normalize-one-axis
    why: Normalize needs a channel axis.
    clauses: [NET-SSD-FEATURES]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 3 } } }
      layer { name: "normalize" type: "Normalize" bottom: "x" top: "y" }
    expect: {rejected: Normalize needs two axes or more}

  - id: nets/ssd/prior-box
    why: One min_size gives one box a cell, for any batch, and only in ssd.
    clauses: [NET-SSD-FEATURES, NET-TYPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "map" top: "image" input_param {
                shape { dim: 2 dim: 8 dim: 3 dim: 5 } shape { dim: 2 dim: 3 dim: 30 dim: 50 } } }
      layer { name: "priorbox" type: "PriorBox" bottom: "map" bottom: "image" top: "y"
              prior_box_param { min_size: 10 } }
    expect:
      caffe-1.0: {rejected: only the SSD fork has this layer}
      caffe-master: {rejected: only the SSD fork has this layer}
      ssd:
        layers:
          - [in, Input, [], {map: [2, 8, 3, 5], image: [2, 3, 30, 50]}]
          - [priorbox, PriorBox, [map, image], {y: [1, 2, 60]}]
    recorded: [caffe-1.0]

  - id: nets/ssd/prior-box-ssd300
    why: Two ratios, their inverses, the square and the larger square make six boxes.
    clauses: [NET-SSD-FEATURES]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "map" top: "image" input_param {
                shape { dim: 2 dim: 8 dim: 3 dim: 5 } shape { dim: 2 dim: 3 dim: 30 dim: 50 } } }
      layer { name: "priorbox" type: "PriorBox" bottom: "map" bottom: "image" top: "y"
              prior_box_param {
                min_size: 10 max_size: 20 aspect_ratio: [2, 3] variance: [0.1, 0.1, 0.2, 0.2] } }
    expect:
      layers:
        - [in, Input, [], {map: [2, 8, 3, 5], image: [2, 3, 30, 50]}]
        - [priorbox, PriorBox, [map, image], {y: [1, 2, 360]}]

  - id: nets/ssd/prior-box-no-flip
    why: Without flip no inverse is added.
    clauses: [NET-SSD-FEATURES]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "map" top: "image" input_param {
                shape { dim: 2 dim: 8 dim: 3 dim: 5 } shape { dim: 2 dim: 3 dim: 30 dim: 50 } } }
      layer { name: "priorbox" type: "PriorBox" bottom: "map" bottom: "image" top: "y"
              prior_box_param { min_size: 10 aspect_ratio: [2, 3] flip: false } }
    expect:
      layers:
        - [in, Input, [], {map: [2, 8, 3, 5], image: [2, 3, 30, 50]}]
        - [priorbox, PriorBox, [map, image], {y: [1, 2, 180]}]

  - id: nets/ssd/prior-box-repeated-ratios
    why: A ratio of 1, or one that flipping already gave, adds nothing.
    clauses: [NET-SSD-FEATURES]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "map" top: "image" input_param {
                shape { dim: 2 dim: 8 dim: 3 dim: 5 } shape { dim: 2 dim: 3 dim: 30 dim: 50 } } }
      layer { name: "priorbox" type: "PriorBox" bottom: "map" bottom: "image" top: "y"
              prior_box_param { min_size: 10 aspect_ratio: [1, 2, 0.5] } }
    expect:
      layers:
        - [in, Input, [], {map: [2, 8, 3, 5], image: [2, 3, 30, 50]}]
        - [priorbox, PriorBox, [map, image], {y: [1, 2, 180]}]

  - id: nets/ssd/prior-box-two-sizes
    why: Ratios multiply the min sizes, and max sizes only add.
    clauses: [NET-SSD-FEATURES]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "map" top: "image" input_param {
                shape { dim: 2 dim: 8 dim: 3 dim: 5 } shape { dim: 2 dim: 3 dim: 30 dim: 50 } } }
      layer { name: "priorbox" type: "PriorBox" bottom: "map" bottom: "image" top: "y"
              prior_box_param { min_size: [10, 20] max_size: [15, 25] aspect_ratio: 2 } }
    expect:
      layers:
        - [in, Input, [], {map: [2, 8, 3, 5], image: [2, 3, 30, 50]}]
        - [priorbox, PriorBox, [map, image], {y: [1, 2, 480]}]

  - id: nets/ssd/prior-box-no-min-size
    why: PriorBox needs a min_size.
    clauses: [NET-SSD-FEATURES]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "map" top: "image" input_param {
                shape { dim: 2 dim: 8 dim: 3 dim: 5 } shape { dim: 2 dim: 3 dim: 30 dim: 50 } } }
      layer { name: "priorbox" type: "PriorBox" bottom: "map" bottom: "image" top: "y"
              prior_box_param { aspect_ratio: 2 } }
    expect: {rejected: min_size is missing}

  - id: nets/ssd/prior-box-max-not-larger
    why: Each max_size must be above its min_size.
    clauses: [NET-SSD-FEATURES]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "map" top: "image" input_param {
                shape { dim: 2 dim: 8 dim: 3 dim: 5 } shape { dim: 2 dim: 3 dim: 30 dim: 50 } } }
      layer { name: "priorbox" type: "PriorBox" bottom: "map" bottom: "image" top: "y"
              prior_box_param { min_size: 10 max_size: 10 } }
    expect: {rejected: max_size is not above min_size}

  - id: nets/ssd/prior-box-unpaired-max
    why: One max_size does not serve two min sizes.
    clauses: [NET-SSD-FEATURES]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "map" top: "image" input_param {
                shape { dim: 2 dim: 8 dim: 3 dim: 5 } shape { dim: 2 dim: 3 dim: 30 dim: 50 } } }
      layer { name: "priorbox" type: "PriorBox" bottom: "map" bottom: "image" top: "y"
              prior_box_param { min_size: [10, 20] max_size: 30 } }
    expect: {rejected: one max_size for two min sizes}

  - id: nets/ssd/prior-box-two-variances
    why: There are no variances, one, or four.
    clauses: [NET-SSD-FEATURES]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "map" top: "image" input_param {
                shape { dim: 2 dim: 8 dim: 3 dim: 5 } shape { dim: 2 dim: 3 dim: 30 dim: 50 } } }
      layer { name: "priorbox" type: "PriorBox" bottom: "map" bottom: "image" top: "y"
              prior_box_param { min_size: 10 variance: [0.1, 0.2] } }
    expect: {rejected: there are two variances}

  - id: nets/ssd/detection-output
    why: DetectionOutput has one row at set-up, and exists only in ssd.
    clauses: [NET-SSD-DETECTION, NET-TYPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "loc" top: "conf" top: "priors" input_param {
                shape { dim: 2 dim: 24 } shape { dim: 2 dim: 18 } shape { dim: 1 dim: 2
                dim: 24 } } }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
              bottom: "priors" top: "y" detection_output_param {
                num_classes: 3 nms_param { nms_threshold: 0.45 } keep_top_k: 100 } }
    expect:
      caffe-1.0: {rejected: only the SSD fork has this layer}
      caffe-master: {rejected: only the SSD fork has this layer}
      ssd:
        layers:
          - [in, Input, [], {loc: [2, 24], conf: [2, 18], priors: [1, 2, 24]}]
          - [detectionoutput, DetectionOutput, [loc, conf, priors], {y: [1, 1, 1, 7]}]
    recorded: [caffe-1.0]

  - id: nets/ssd/detection-output-own-locations
    why: Without share_location each class has its own boxes.
    clauses: [NET-SSD-DETECTION]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "loc" top: "conf" top: "priors" input_param {
                shape { dim: 2 dim: 72 } shape { dim: 2 dim: 18 } shape { dim: 1 dim: 2
                dim: 24 } } }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
              bottom: "priors" top: "y" detection_output_param {
                num_classes: 3 nms_param { nms_threshold: 0.45 } share_location: false } }
    expect:
      layers:
        - [in, Input, [], {loc: [2, 72], conf: [2, 18], priors: [1, 2, 24]}]
        - [detectionoutput, DetectionOutput, [loc, conf, priors], {y: [1, 1, 1, 7]}]

  - id: nets/ssd/detection-output-class-count
    why: Changing num_classes without the confidence layers is the usual fine-tuning slip.
    clauses: [NET-SSD-DETECTION]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "loc" top: "conf" top: "priors" input_param {
                shape { dim: 2 dim: 24 } shape { dim: 2 dim: 126 } shape { dim: 1 dim: 2
                dim: 24 } } }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
              bottom: "priors" top: "y"
              detection_output_param { num_classes: 3 nms_param { nms_threshold: 0.45 } } }
    expect: {rejected: "6 priors of 3 classes need 18 confidences"}

  - id: nets/ssd/detection-output-location-count
    why: The locations must match the priors.
    clauses: [NET-SSD-DETECTION]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "loc" top: "conf" top: "priors" input_param {
                shape { dim: 2 dim: 28 } shape { dim: 2 dim: 18 } shape { dim: 1 dim: 2
                dim: 24 } } }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
              bottom: "priors" top: "y"
              detection_output_param { num_classes: 3 nms_param { nms_threshold: 0.45 } } }
    expect: {rejected: "6 priors need 24 locations"}

  - id: nets/ssd/detection-output-batch
    why: Locations and confidences must have one batch size.
    clauses: [NET-SSD-DETECTION]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "loc" top: "conf" top: "priors" input_param {
                shape { dim: 2 dim: 24 } shape { dim: 1 dim: 18 } shape { dim: 1 dim: 2
                dim: 24 } } }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
              bottom: "priors" top: "y"
              detection_output_param { num_classes: 3 nms_param { nms_threshold: 0.45 } } }
    expect: {rejected: the batch sizes differ}

  - id: nets/ssd/detection-output-no-classes
    why: DetectionOutput needs its num_classes.
    clauses: [NET-SSD-DETECTION]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "loc" top: "conf" top: "priors" input_param {
                shape { dim: 2 dim: 24 } shape { dim: 2 dim: 18 } shape { dim: 1 dim: 2
                dim: 24 } } }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
              bottom: "priors" top: "y" }
    expect: {rejected: num_classes is missing}

  - id: nets/ssd/multibox-loss
    why: MultiBoxLoss is a scalar, and exists only in ssd.
    clauses: [NET-SSD-DETECTION, NET-TYPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "loc" top: "conf" top: "priors" top: "truth"
              input_param {
                shape { dim: 2 dim: 24 } shape { dim: 2 dim: 18 } shape { dim: 1 dim: 2
                dim: 24 } shape { dim: 1 dim: 1 dim: 4 dim: 8 } } }
      layer { name: "multiboxloss" type: "MultiBoxLoss" bottom: "loc" bottom: "conf"
              bottom: "priors" bottom: "truth" top: "y" multibox_loss_param { num_classes: 3 } }
    expect:
      caffe-1.0: {rejected: only the SSD fork has this layer}
      caffe-master: {rejected: only the SSD fork has this layer}
      ssd:
        layers:
          - [in, Input, [], {loc: [2, 24], conf: [2, 18], priors: [1, 2, 24], truth: [1, 1, 4, 8]}]
          - [multiboxloss, MultiBoxLoss, [loc, conf, priors, truth], {y: []}]
    recorded: [caffe-1.0]

  - id: nets/ssd/multibox-loss-class-count
    why: MultiBoxLoss checks the confidences as DetectionOutput does.
    clauses: [NET-SSD-DETECTION]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "loc" top: "conf" top: "priors" top: "truth"
              input_param {
                shape { dim: 2 dim: 24 } shape { dim: 2 dim: 12 } shape { dim: 1 dim: 2
                dim: 24 } shape { dim: 1 dim: 1 dim: 4 dim: 8 } } }
      layer { name: "multiboxloss" type: "MultiBoxLoss" bottom: "loc" bottom: "conf"
              bottom: "priors" bottom: "truth" top: "y" multibox_loss_param { num_classes: 3 } }
    expect: {rejected: "6 priors of 3 classes need 18 confidences"}

  - id: nets/ssd/multibox-loss-mining
    why: Mining negatives, which is the default, needs shared locations.
    clauses: [NET-SSD-DETECTION]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "loc" top: "conf" top: "priors" top: "truth"
              input_param {
                shape { dim: 2 dim: 72 } shape { dim: 2 dim: 18 } shape { dim: 1 dim: 2
                dim: 24 } shape { dim: 1 dim: 1 dim: 4 dim: 8 } } }
      layer { name: "multiboxloss" type: "MultiBoxLoss" bottom: "loc" bottom: "conf"
              bottom: "priors" bottom: "truth" top: "y"
              multibox_loss_param { num_classes: 3 share_location: false } }
    expect: {rejected: mining needs share_location}

  - id: nets/ssd/detection-evaluate
    why: DetectionEvaluate has a row for each real class and each detection, only in ssd.
    clauses: [NET-SSD-DETECTION, NET-TYPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "found" top: "truth" input_param {
                shape { dim: 1 dim: 1 dim: 1 dim: 7 } shape { dim: 1 dim: 1 dim: 4 dim: 8 } } }
      layer { name: "detectionevaluate" type: "DetectionEvaluate" bottom: "found" bottom: "truth"
              top: "y" detection_evaluate_param { num_classes: 21 } }
    expect:
      caffe-1.0: {rejected: only the SSD fork has this layer}
      caffe-master: {rejected: only the SSD fork has this layer}
      ssd:
        layers:
          - [in, Input, [], {found: [1, 1, 1, 7], truth: [1, 1, 4, 8]}]
          - [detectionevaluate, DetectionEvaluate, [found, truth], {y: [1, 1, 21, 5]}]
    recorded: [caffe-1.0]

  - id: nets/ssd/detection-evaluate-no-background
    why: A background of 2^32 - 1 becomes -1, which means none, so every class has a row.
    clauses: [NET-SSD-DETECTION]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "found" top: "truth" input_param {
                shape { dim: 1 dim: 1 dim: 1 dim: 7 } shape { dim: 1 dim: 1 dim: 4 dim: 8 } } }
      layer { name: "detectionevaluate" type: "DetectionEvaluate" bottom: "found" bottom: "truth"
              top: "y"
              detection_evaluate_param { num_classes: 21 background_label_id: 4294967295 } }
    expect:
      layers:
        - [in, Input, [], {found: [1, 1, 1, 7], truth: [1, 1, 4, 8]}]
        - [detectionevaluate, DetectionEvaluate, [found, truth], {y: [1, 1, 22, 5]}]

  - id: nets/ssd/detection-evaluate-negative-background
    why: The background of DetectionEvaluate is unsigned, so -1 cannot be written.
    clauses: [NET-SSD-DETECTION, NET-SYNTAX]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "found" top: "truth" input_param {
                shape { dim: 1 dim: 1 dim: 1 dim: 7 } shape { dim: 1 dim: 1 dim: 4 dim: 8 } } }
      layer { name: "detectionevaluate" type: "DetectionEvaluate" bottom: "found" bottom: "truth"
              top: "y" detection_evaluate_param { num_classes: 21 background_label_id: -1 } }
    expect: {rejected: background_label_id cannot be negative}

  - id: nets/ssd/detection-evaluate-width
    why: A detection has seven numbers.
    clauses: [NET-SSD-DETECTION]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "found" top: "truth" input_param {
                shape { dim: 1 dim: 1 dim: 1 dim: 6 } shape { dim: 1 dim: 1 dim: 4 dim: 8 } } }
      layer { name: "detectionevaluate" type: "DetectionEvaluate" bottom: "found" bottom: "truth"
              top: "y" detection_evaluate_param { num_classes: 21 } }
    expect: {rejected: the detections are not 7 wide}

  - id: nets/ssd/smooth-l1
    why: SmoothL1Loss is a scalar, and exists only in ssd.
    clauses: [NET-SSD-DETECTION, NET-TYPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 8 } shape { dim: 2 dim: 8 } } }
      layer { name: "smoothl1loss" type: "SmoothL1Loss" bottom: "a" bottom: "b" top: "y" }
    expect:
      caffe-1.0: {rejected: only the SSD fork has this layer}
      caffe-master: {rejected: only the SSD fork has this layer}
      ssd:
        layers:
          - [in, Input, [], {a: [2, 8], b: [2, 8]}]
          - [smoothl1loss, SmoothL1Loss, [a, b], {y: []}]
    recorded: [caffe-1.0]

  - id: nets/ssd/smooth-l1-other-shape
    why: SmoothL1Loss, unlike EuclideanLoss, compares shapes and not counts.
    clauses: [NET-SSD-DETECTION]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 8 } shape { dim: 2 dim: 4 dim: 2 } } }
      layer { name: "smoothl1loss" type: "SmoothL1Loss" bottom: "a" bottom: "b" top: "y" }
    expect: {rejected: the bottoms differ on axis 1}

  - id: nets/ssd/smooth-l1-weights
    why: The weights bottom of Fast R-CNN fails the count check in ssd.
    clauses: [NET-SSD-DETECTION]
    dialects: [ssd]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" top: "w" input_param {
                shape { dim: 2 dim: 8 } shape { dim: 2 dim: 8 } shape { dim: 2 dim: 8 } } }
      layer { name: "smoothl1loss" type: "SmoothL1Loss" bottom: "a" bottom: "b" bottom: "w"
              top: "y" }
    expect: {rejected: SmoothL1Loss takes two bottoms}

  - id: nets/ssd/annotated-data
    why: AnnotatedData warps each image to the size in resize_param.
    clauses: [NET-SSD-DETECTION]
    dialects: [ssd]
    prototxt: |
      layer { name: "data" type: "AnnotatedData" top: "x"
              transform_param { resize_param { height: 30 width: 40 } }
              data_param { source: "db" batch_size: 2 } }
    data_shapes: {data: [3, 30, 40]}
    expect:
      layers:
        - [data, AnnotatedData, [], {x: [2, 3, 30, 40]}]

  - id: nets/ssd/video-data
    why: VideoData takes its batch size from data_param.
    clauses: [NET-SSD-DETECTION]
    dialects: [ssd]
    prototxt: |
      layer { name: "data" type: "VideoData" top: "x" data_param { batch_size: 2 }
              video_data_param { video_type: VIDEO video_file: "clip.mp4" } }
    data_shapes: {data: [3, 48, 64]}
    expect:
      layers:
        - [data, VideoData, [], {x: [2, 3, 48, 64]}]
