# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: layers
tags: [ssd]
cases:
  - id: layers/ssd/permute-plain
    why: With no order, Permute moves nothing.
    clauses: [LAY-SSD-PERMUTE]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 }
      layer { name: "permute" type: "Permute" bottom: "x" top: "y" }
    inputs: {x: [[[0, 1], [2, 3]], [[4, 5], [6, 7]]]}
    expect:
      blobs: {y: [[[0, 1], [2, 3]], [[4, 5], [6, 7]]]}

  - id: layers/ssd/permute-order
    why: Axis i of the top is the bottom's axis order[i], not the reverse.
    clauses: [LAY-SSD-PERMUTE]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 }
      layer { name: "permute" type: "Permute" bottom: "x" top: "y"
              permute_param { order: 1 order: 2 order: 0 } }
    inputs: {x: [[[0, 1], [2, 3]], [[4, 5], [6, 7]]]}
    expect:
      blobs: {y: [[[0, 4], [1, 5]], [[2, 6], [3, 7]]]}

  - id: layers/ssd/permute-channels-last
    why: SSD's heads move the channels last.
    clauses: [LAY-SSD-PERMUTE]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 3 }
      layer { name: "permute" type: "Permute" bottom: "x" top: "y"
              permute_param { order: 0 order: 2 order: 3 order: 1 } }
    inputs: {x: [[[[0, 1, 2]], [[3, 4, 5]]]]}
    expect:
      blobs: {y: [[[[0, 3], [1, 4], [2, 5]]]]}

  - id: layers/ssd/permute-partial
    why: The axes that order leaves out keep their order.
    clauses: [LAY-SSD-PERMUTE]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 }
      layer { name: "permute" type: "Permute" bottom: "x" top: "y" permute_param { order: 2 } }
    inputs: {x: [[[0, 1], [2, 3]], [[4, 5], [6, 7]]]}
    expect:
      blobs: {y: [[[0, 2], [4, 6]], [[1, 3], [5, 7]]]}

  - id: layers/ssd/permute-shares-memory
    why: A Permute that moves no axis shares its bottom's memory.
    clauses: [LAY-SSD-PERMUTE, LAY-SHARING]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 }
      layer { name: "permute" type: "Permute" bottom: "x" top: "y" permute_param { order: 0 } }
      layer { name: "power" type: "Power" bottom: "y" top: "y" power_param { shift: 1 } }
    inputs: {x: [[1, 2]]}
    expect:
      blobs: {x: [[2, 3]], y: [[2, 3]]}

  - id: layers/ssd/normalize-plain
    why: Normalize takes the whole sample's norm unless told otherwise.
    clauses: [LAY-SSD-NORMALIZE]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "normalize" type: "Normalize" bottom: "x" top: "y" }
    weights: {normalize: [2]}
    inputs: {x: [[[[1, 2]], [[2, 4]]]]}
    expect:
      blobs: {y: [[[[0.4, 0.8]], [[0.8, 1.6]]]]}

  - id: layers/ssd/normalize-no-weights
    why: Normalize's scale starts at 1.
    clauses: [LAY-SSD-NORMALIZE]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "normalize" type: "Normalize" bottom: "x" top: "y" }
    inputs: {x: [[[[1, 2]], [[2, 4]]]]}
    expect:
      blobs: {y: [[[[0.2, 0.4]], [[0.4, 0.8]]]]}

  - id: layers/ssd/normalize-across-spatial
    why: Each position has its own norm.
    clauses: [LAY-SSD-NORMALIZE]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "normalize" type: "Normalize" bottom: "x" top: "y"
              norm_param { across_spatial: false } }
    weights: {normalize: [1]}
    inputs: {x: [[[[3, 0]], [[4, 2]]]]}
    expect:
      blobs: {y: [[[[0.6, 0]], [[0.8, 1]]]]}

  - id: layers/ssd/normalize-channel-shared
    why: Each channel has its own scale.
    clauses: [LAY-SSD-NORMALIZE]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "normalize" type: "Normalize" bottom: "x" top: "y"
              norm_param { channel_shared: false } }
    weights: {normalize: [[2, 10]]}
    inputs: {x: [[[[1, 2]], [[2, 4]]]]}
    expect:
      blobs: {y: [[[[0.4, 0.8]], [[4, 8]]]]}

  - id: layers/ssd/normalize-eps
    why: Normalize adds eps under the root.
    clauses: [LAY-SSD-NORMALIZE]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "normalize" type: "Normalize" bottom: "x" top: "y" norm_param { eps: 75 } }
    weights: {normalize: [1]}
    inputs: {x: [[[[1, 2]], [[2, 4]]]]}
    expect:
      blobs: {y: [[[[0.1, 0.2]], [[0.2, 0.4]]]]}

  - id: layers/ssd/normalize-as-in-ssd
    why: SSD normalises each position, and scales each channel.
    clauses: [LAY-SSD-NORMALIZE]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "normalize" type: "Normalize" bottom: "x" top: "y"
              norm_param { across_spatial: false channel_shared: false } }
    weights: {normalize: [[10, 20]]}
    inputs: {x: [[[[3, 0]], [[4, 2]]]]}
    expect:
      blobs: {y: [[[[6, 0]], [[16, 20]]]]}

  - id: layers/ssd/prior-box-plain
    why: Each cell has a square at its centre, and the variance is 0.1.
    clauses: [LAY-SSD-PRIORS]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      input: "image" input_shape { dim: 1 dim: 1 dim: 10 dim: 20 }
      layer { name: "priorbox" type: "PriorBox" bottom: "x" bottom: "image" top: "y"
              prior_box_param { min_size: 4 } }
    inputs:
      x: [[[[0, 0]]]]
      image: {shape: [1, 1, 10, 20], fill: 0}
    expect:
      blobs:
        y:
          shape: [1, 2, 8]
          values: [0.15, 0.3, 0.35, 0.7, 0.65, 0.3, 0.85, 0.7, 0.1, 0.1, 0.1, 0.1, 0.1,
            0.1, 0.1, 0.1]

  - id: layers/ssd/prior-box-max-size
    why: The second square's side is the root of min_size times max_size.
    clauses: [LAY-SSD-PRIORS]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 1 }
      input: "image" input_shape { dim: 1 dim: 1 dim: 10 dim: 10 }
      layer { name: "priorbox" type: "PriorBox" bottom: "x" bottom: "image" top: "y"
              prior_box_param { min_size: 4 max_size: 9 } }
    inputs:
      x: [[[[0]]]]
      image: {shape: [1, 1, 10, 10], fill: 0}
    expect:
      blobs:
        y:
          shape: [1, 2, 8]
          values: [0.3, 0.3, 0.7, 0.7, 0.2, 0.2, 0.8, 0.8, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1,
            0.1, 0.1]

  - id: layers/ssd/prior-box-aspect-ratio
    why: A ratio is followed by its inverse by default.
    clauses: [LAY-SSD-PRIORS]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 1 }
      input: "image" input_shape { dim: 1 dim: 1 dim: 10 dim: 10 }
      layer { name: "priorbox" type: "PriorBox" bottom: "x" bottom: "image" top: "y"
              prior_box_param { min_size: 4 aspect_ratio: 4 } }
    inputs:
      x: [[[[0]]]]
      image: {shape: [1, 1, 10, 10], fill: 0}
    expect:
      blobs:
        y:
          shape: [1, 2, 12]
          values: [0.3, 0.3, 0.7, 0.7, 0.1, 0.4, 0.9, 0.6, 0.4, 0.1, 0.6, 0.9, 0.1, 0.1,
            0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1]

  - id: layers/ssd/prior-box-flip
    why: Without flip, a ratio has no inverse.
    clauses: [LAY-SSD-PRIORS]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 1 }
      input: "image" input_shape { dim: 1 dim: 1 dim: 10 dim: 10 }
      layer { name: "priorbox" type: "PriorBox" bottom: "x" bottom: "image" top: "y"
              prior_box_param { min_size: 4 aspect_ratio: 4 flip: false } }
    inputs:
      x: [[[[0]]]]
      image: {shape: [1, 1, 10, 10], fill: 0}
    expect:
      blobs:
        y:
          shape: [1, 2, 8]
          values: [0.3, 0.3, 0.7, 0.7, 0.1, 0.4, 0.9, 0.6, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1,
            0.1, 0.1]

  - id: layers/ssd/prior-box-order
    why: The max_size square comes before the ratios.
    clauses: [LAY-SSD-PRIORS]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 1 }
      input: "image" input_shape { dim: 1 dim: 1 dim: 10 dim: 10 }
      layer { name: "priorbox" type: "PriorBox" bottom: "x" bottom: "image" top: "y"
              prior_box_param { min_size: 4 max_size: 9 aspect_ratio: 4 } }
    inputs:
      x: [[[[0]]]]
      image: {shape: [1, 1, 10, 10], fill: 0}
    expect:
      blobs:
        y:
          shape: [1, 2, 16]
          values: [0.3, 0.3, 0.7, 0.7, 0.2, 0.2, 0.8, 0.8, 0.1, 0.4, 0.9, 0.6, 0.4, 0.1,
            0.6, 0.9, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1,
            0.1, 0.1, 0.1]

  - id: layers/ssd/prior-box-unclipped
    why: A prior may reach outside the image.
    clauses: [LAY-SSD-PRIORS]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 1 }
      input: "image" input_shape { dim: 1 dim: 1 dim: 10 dim: 10 }
      layer { name: "priorbox" type: "PriorBox" bottom: "x" bottom: "image" top: "y"
              prior_box_param { min_size: 12 } }
    inputs:
      x: [[[[0]]]]
      image: {shape: [1, 1, 10, 10], fill: 0}
    expect:
      blobs: {y: [[[-0.1, -0.1, 1.1, 1.1], [0.1, 0.1, 0.1, 0.1]]]}

  - id: layers/ssd/prior-box-clip
    why: clip keeps a prior's corners within the image.
    clauses: [LAY-SSD-PRIORS]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 1 }
      input: "image" input_shape { dim: 1 dim: 1 dim: 10 dim: 10 }
      layer { name: "priorbox" type: "PriorBox" bottom: "x" bottom: "image" top: "y"
              prior_box_param { min_size: 12 clip: true } }
    inputs:
      x: [[[[0]]]]
      image: {shape: [1, 1, 10, 10], fill: 0}
    expect:
      blobs: {y: [[[0, 0, 1, 1], [0.1, 0.1, 0.1, 0.1]]]}

  - id: layers/ssd/prior-box-variance
    why: Four variances repeat for each prior.
    clauses: [LAY-SSD-PRIORS]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 1 }
      input: "image" input_shape { dim: 1 dim: 1 dim: 10 dim: 10 }
      layer { name: "priorbox" type: "PriorBox" bottom: "x" bottom: "image" top: "y"
              prior_box_param { min_size: 4 variance: 0.1 variance: 0.1 variance: 0.2 variance: 0.2
                } }
    inputs:
      x: [[[[0]]]]
      image: {shape: [1, 1, 10, 10], fill: 0}
    expect:
      blobs: {y: [[[0.3, 0.3, 0.7, 0.7], [0.1, 0.1, 0.2, 0.2]]]}

  - id: layers/ssd/prior-box-step
    why: step replaces the distance between centres.
    clauses: [LAY-SSD-PRIORS]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 1 }
      input: "image" input_shape { dim: 1 dim: 1 dim: 10 dim: 10 }
      layer { name: "priorbox" type: "PriorBox" bottom: "x" bottom: "image" top: "y"
              prior_box_param { min_size: 4 step: 4 } }
    inputs:
      x: [[[[0]]]]
      image: {shape: [1, 1, 10, 10], fill: 0}
    expect:
      blobs: {y: [[[0, 0, 0.4, 0.4], [0.1, 0.1, 0.1, 0.1]]]}

  - id: layers/ssd/prior-box-offset
    why: offset places the centre within its cell.
    clauses: [LAY-SSD-PRIORS]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 1 }
      input: "image" input_shape { dim: 1 dim: 1 dim: 10 dim: 10 }
      layer { name: "priorbox" type: "PriorBox" bottom: "x" bottom: "image" top: "y"
              prior_box_param { min_size: 4 offset: 0.25 } }
    inputs:
      x: [[[[0]]]]
      image: {shape: [1, 1, 10, 10], fill: 0}
    expect:
      blobs: {y: [[[0.05, 0.05, 0.45, 0.45], [0.1, 0.1, 0.1, 0.1]]]}

  - id: layers/ssd/prior-box-img-size
    why: img_size replaces the image's size, in the default step too.
    clauses: [LAY-SSD-PRIORS]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 1 }
      input: "image" input_shape { dim: 1 dim: 1 dim: 10 dim: 10 }
      layer { name: "priorbox" type: "PriorBox" bottom: "x" bottom: "image" top: "y"
              prior_box_param { min_size: 4 img_size: 20 } }
    inputs:
      x: [[[[0]]]]
      image: {shape: [1, 1, 10, 10], fill: 0}
    expect:
      blobs: {y: [[[0.4, 0.4, 0.6, 0.6], [0.1, 0.1, 0.1, 0.1]]]}

  - id: layers/ssd/prior-box-fractional-size
    why: min_size loses its fraction.
    clauses: [LAY-SSD-PRIORS]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 1 }
      input: "image" input_shape { dim: 1 dim: 1 dim: 10 dim: 10 }
      layer { name: "priorbox" type: "PriorBox" bottom: "x" bottom: "image" top: "y"
              prior_box_param { min_size: 4.75 } }
    inputs:
      x: [[[[0]]]]
      image: {shape: [1, 1, 10, 10], fill: 0}
    expect:
      blobs: {y: [[[0.3, 0.3, 0.7, 0.7], [0.1, 0.1, 0.1, 0.1]]]}

  - id: layers/ssd/prior-box-fractional-step
    why: The default step keeps its fraction.
    clauses: [LAY-SSD-PRIORS]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      input: "image" input_shape { dim: 1 dim: 1 dim: 4 dim: 5 }
      layer { name: "priorbox" type: "PriorBox" bottom: "x" bottom: "image" top: "y"
              prior_box_param { min_size: 2 } }
    inputs:
      x: [[[[0, 0]]]]
      image: {shape: [1, 1, 4, 5], fill: 0}
    expect:
      blobs:
        y:
          shape: [1, 2, 8]
          values: [0.05, 0.25, 0.45, 0.75, 0.55, 0.25, 0.95, 0.75, 0.1, 0.1, 0.1, 0.1,
            0.1, 0.1, 0.1, 0.1]

  - id: layers/ssd/prior-box-as-in-ssd
    why: These are the fields that published SSD nets write.
    clauses: [LAY-SSD-PRIORS]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 1 }
      input: "image" input_shape { dim: 1 dim: 1 dim: 10 dim: 10 }
      layer { name: "priorbox" type: "PriorBox" bottom: "x" bottom: "image" top: "y"
              prior_box_param { min_size: 4 max_size: 9 aspect_ratio: 4 flip: true clip: false
                variance: 0.1 variance: 0.1 variance: 0.2 variance: 0.2 step: 10 offset: 0.5 } }
    inputs:
      x: [[[[0]]]]
      image: {shape: [1, 1, 10, 10], fill: 0}
    expect:
      blobs:
        y:
          shape: [1, 2, 16]
          values: [0.3, 0.3, 0.7, 0.7, 0.2, 0.2, 0.8, 0.8, 0.1, 0.4, 0.9, 0.6, 0.4, 0.1,
            0.6, 0.9, 0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2, 0.1,
            0.1, 0.2, 0.2]

  - id: layers/ssd/detection-plain
    why: The second box overlaps the first by a half, and is suppressed.
    clauses: [LAY-SSD-SUPPRESSION, LAY-SSD-ROWS]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, 1, 0.875, 0, 0, 0.5, 0.5], [0, 1, 0.625, 0.5, 0.5, 1, 1]]]]}

  - id: layers/ssd/detection-nms-threshold
    why: A box survives an overlap equal to the threshold.
    clauses: [LAY-SSD-SUPPRESSION]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 nms_param { nms_threshold: 0.5 } } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs:
        y:
          shape: [1, 1, 3, 7]
          values: [0, 1, 0.875, 0, 0, 0.5, 0.5, 0, 1, 0.75, 0, 0, 0.5, 0.25, 0, 1, 0.625,
            0.5, 0.5, 1, 1]

  - id: layers/ssd/detection-overlap-below-threshold
    why: A box survives an overlap below the threshold.
    clauses: [LAY-SSD-SUPPRESSION]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 nms_param { nms_threshold: 0.6 } } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs:
        y:
          shape: [1, 1, 3, 7]
          values: [0, 1, 0.875, 0, 0, 0.5, 0.5, 0, 1, 0.75, 0, 0, 0.5, 0.25, 0, 1, 0.625,
            0.5, 0.5, 1, 1]

  - id: layers/ssd/detection-confidence-threshold
    why: A score equal to the threshold does not pass.
    clauses: [LAY-SSD-SUPPRESSION]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 confidence_threshold: 0.625 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, 1, 0.875, 0, 0, 0.5, 0.5]]]]}

  - id: layers/ssd/detection-top-k
    why: top_k cuts the candidates before suppression.
    clauses: [LAY-SSD-SUPPRESSION]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 nms_param { top_k: 2 } } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, 1, 0.875, 0, 0, 0.5, 0.5]]]]}

  - id: layers/ssd/detection-eta
    why: After the first kept box, eta has halved the threshold.
    clauses: [LAY-SSD-SUPPRESSION]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 nms_param { nms_threshold: 0.75 eta: 0.5 } } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, 1, 0.875, 0, 0, 0.5, 0.5], [0, 1, 0.625, 0.5, 0.5, 1, 1]]]]}

  - id: layers/ssd/detection-background
    why: The background need not be class 0.
    clauses: [LAY-SSD-SUPPRESSION]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 background_label_id: 1 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, 0, 0.375, 0.5, 0.5, 1, 1], [0, 0, 0.25, 0, 0, 0.5, 0.25]]]]}

  - id: layers/ssd/detection-tie
    why: Of two overlapping boxes with one score, the lower prior stays.
    clauses: [LAY-SSD-SUPPRESSION]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.25, 0.75, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, 1, 0.75, 0, 0, 0.5, 0.5], [0, 1, 0.625, 0.5, 0.5, 1, 1]]]]}

  - id: layers/ssd/detection-no-background
    why: Shared locations abort the pass when no class is the background.
    clauses: [LAY-SSD-SUPPRESSION]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 background_label_id: -1 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect: {rejected: the shared locations are skipped as the background}

  - id: layers/ssd/detection-keep-top-k
    why: keep_top_k keeps an image's best boxes.
    clauses: [LAY-SSD-ROWS]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 keep_top_k: 1 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, 1, 0.875, 0, 0, 0.5, 0.5]]]]}

  - id: layers/ssd/detection-order
    why: Rows come by label before score.
    clauses: [LAY-SSD-ROWS]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 background_label_id: 5 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs:
        y:
          shape: [1, 1, 4, 7]
          values: [0, 0, 0.375, 0.5, 0.5, 1, 1, 0, 0, 0.25, 0, 0, 0.5, 0.25, 0, 1, 0.875,
            0, 0, 0.5, 0.5, 0, 1, 0.625, 0.5, 0.5, 1, 1]

  - id: layers/ssd/detection-nothing
    why: A batch with no detection has a row of -1 for each image.
    clauses: [LAY-SSD-ROWS]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 confidence_threshold: 1 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.125, 0.875, 0.25, 0.75, 0.375, 0.625]]
      priors:
        shape: [1, 2, 12]
        values: [0, 0, 0.5, 0.5, 0, 0, 0.5, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5,
          0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    expect:
      blobs: {y: [[[[0, -1, -1, -1, -1, -1, -1]]]]}

  - id: layers/ssd/detection-as-in-ssd
    why: These are the settings of published SSD detectors.
    clauses: [LAY-SSD-DECODING, LAY-SSD-SUPPRESSION, LAY-SSD-ROWS]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 12 }
      input: "conf" input_shape { dim: 1 dim: 6 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 12 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 share_location: true background_label_id: 0
                nms_param { nms_threshold: 0.45 top_k: 100 } code_type: CENTER_SIZE keep_top_k: 100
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

  - id: layers/ssd/decoding-corner
    why: CORNER is the default coding, and boxes are not clipped.
    clauses: [LAY-SSD-DECODING]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 4 }
      input: "conf" input_shape { dim: 1 dim: 2 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 4 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 } }
    inputs:
      loc: [[-1, 0.5, 2, 1]]
      conf: [[0.25, 0.75]]
      priors: [[[0.25, 0.25, 0.75, 0.75], [0.5, 0.5, 0.25, 0.25]]]
    expect:
      blobs: {y: [[[[0, 1, 0.75, -0.25, 0.5, 1.25, 1]]]]}

  - id: layers/ssd/decoding-corner-size
    why: CORNER_SIZE measures moves in the prior's sides.
    clauses: [LAY-SSD-DECODING]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 4 }
      input: "conf" input_shape { dim: 1 dim: 2 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 4 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 code_type: CORNER_SIZE } }
    inputs:
      loc: [[-1, 0.5, 2, 1]]
      conf: [[0.25, 0.75]]
      priors: [[[0.25, 0.25, 0.75, 0.75], [0.5, 0.5, 0.25, 0.25]]]
    expect:
      blobs: {y: [[[[0, 1, 0.75, 0, 0.375, 1, 0.875]]]]}

  - id: layers/ssd/decoding-center-size
    why: CENTER_SIZE moves the centre and scales the sides.
    clauses: [LAY-SSD-DECODING]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 4 }
      input: "conf" input_shape { dim: 1 dim: 2 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 4 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 code_type: CENTER_SIZE } }
    inputs:
      loc: [[-1, 0.5, 2, 1]]
      conf: [[0.25, 0.75]]
      priors: [[[0.25, 0.25, 0.75, 0.75], [0.5, 0.5, 0.25, 0.25]]]
    expect:
      blobs: {y: [[[[0, 1, 0.75, -0.16218032, 0.30399364, 0.6621803, 0.94600636]]]]}

  - id: layers/ssd/decoding-variance-encoded
    why: The locations already hold the variances.
    clauses: [LAY-SSD-DECODING]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 4 }
      input: "conf" input_shape { dim: 1 dim: 2 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 4 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 variance_encoded_in_target: true } }
    inputs:
      loc: [[-1, 0.5, 2, 1]]
      conf: [[0.25, 0.75]]
      priors: [[[0.25, 0.25, 0.75, 0.75], [0.5, 0.5, 0.25, 0.25]]]
    expect:
      blobs: {y: [[[[0, 1, 0.75, -0.75, 0.75, 2.75, 1.75]]]]}

  - id: layers/ssd/decoding-share-location
    why: Each class has its own locations.
    clauses: [LAY-SSD-DECODING]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 8 }
      input: "conf" input_shape { dim: 1 dim: 2 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 4 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 share_location: false } }
    inputs:
      loc: [[0, 0, 0, 0, -1, 0.5, 2, 1]]
      conf: [[0.25, 0.75]]
      priors: [[[0.25, 0.25, 0.75, 0.75], [0.5, 0.5, 0.25, 0.25]]]
    expect:
      blobs: {y: [[[[0, 1, 0.75, -0.25, 0.5, 1.25, 1]]]]}

  - id: layers/ssd/decoding-empty-prior
    why: CENTER_SIZE aborts on a prior with no width.
    clauses: [LAY-SSD-DECODING]
    dialects: [ssd]
    prototxt: |
      input: "loc" input_shape { dim: 1 dim: 4 }
      input: "conf" input_shape { dim: 1 dim: 2 }
      input: "priors" input_shape { dim: 1 dim: 2 dim: 4 }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "y"
              detection_output_param { num_classes: 2 code_type: CENTER_SIZE } }
    inputs:
      loc: [[-1, 0.5, 2, 1]]
      conf: [[0.25, 0.75]]
      priors: [[[1, 0.25, 1, 0.75], [0.5, 0.5, 0.25, 0.25]]]
    expect: {rejected: the prior has no width}

  - id: layers/ssd/evaluate-plain
    why: The better score takes the object, at an overlap equal to the threshold.
    clauses: [LAY-SSD-EVALUATE]
    dialects: [ssd]
    prototxt: |
      input: "found" input_shape { dim: 1 dim: 1 dim: 2 dim: 7 }
      input: "truth" input_shape { dim: 1 dim: 1 dim: 1 dim: 8 }
      layer { name: "detectionevaluate" type: "DetectionEvaluate" bottom: "found" bottom: "truth"
                top: "y"
              detection_evaluate_param { num_classes: 2 } }
    inputs:
      found: [[[[0, 1, 0.5, 0, 0, 0.5, 0.5], [0, 1, 0.75, 0, 0, 0.5, 0.25]]]]
      truth: [[[[0, 1, 0, 0, 0, 0.5, 0.5, 1]]]]
    expect:
      blobs: {y: [[[[-1, 1, 1, -1, -1], [0, 1, 0.75, 1, 0], [0, 1, 0.5, 0, 1]]]]}

  - id: layers/ssd/evaluate-overlap-threshold
    why: A detection that overlaps too little leaves the object to the next.
    clauses: [LAY-SSD-EVALUATE]
    dialects: [ssd]
    prototxt: |
      input: "found" input_shape { dim: 1 dim: 1 dim: 2 dim: 7 }
      input: "truth" input_shape { dim: 1 dim: 1 dim: 1 dim: 8 }
      layer { name: "detectionevaluate" type: "DetectionEvaluate" bottom: "found" bottom: "truth"
                top: "y"
              detection_evaluate_param { num_classes: 2 overlap_threshold: 0.75 } }
    inputs:
      found: [[[[0, 1, 0.5, 0, 0, 0.5, 0.5], [0, 1, 0.75, 0, 0, 0.5, 0.25]]]]
      truth: [[[[0, 1, 0, 0, 0, 0.5, 0.5, 1]]]]
    expect:
      blobs: {y: [[[[-1, 1, 1, -1, -1], [0, 1, 0.75, 0, 1], [0, 1, 0.5, 1, 0]]]]}

  - id: layers/ssd/evaluate-difficult
    why: A difficult object is not counted, and its matches are neither true nor false.
    clauses: [LAY-SSD-EVALUATE]
    dialects: [ssd]
    prototxt: |
      input: "found" input_shape { dim: 1 dim: 1 dim: 2 dim: 7 }
      input: "truth" input_shape { dim: 1 dim: 1 dim: 1 dim: 8 }
      layer { name: "detectionevaluate" type: "DetectionEvaluate" bottom: "found" bottom: "truth"
                top: "y"
              detection_evaluate_param { num_classes: 2 evaluate_difficult_gt: false } }
    inputs:
      found: [[[[0, 1, 0.5, 0, 0, 0.5, 0.5], [0, 1, 0.75, 0, 0, 0.5, 0.25]]]]
      truth: [[[[0, 1, 0, 0, 0, 0.5, 0.5, 1]]]]
    expect:
      blobs: {y: [[[[-1, 1, 0, -1, -1], [0, 1, 0.75, 0, 0], [0, 1, 0.5, 0, 0]]]]}

  - id: layers/ssd/smooth-l1-plain
    why: SSD's loss is quadratic below 1 and linear above, and is divided by the batch.
    clauses: [LAY-SSD-SMOOTH-L1]
    dialects: [ssd]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 }
      input: "target" input_shape { dim: 2 dim: 2 }
      layer { name: "smoothl1loss" type: "SmoothL1Loss" bottom: "x" bottom: "target" top: "y" }
    inputs: {x: [[0.5, 3], [0, -2]], target: [[0, 0], [0, 0]]}
    expect:
      blobs: {y: 2.0625}

  - id: layers/ssd/permute-recorded
    why: A generated net with Permute, as the layer code behind `ssd` computed it.
    clauses: [LAY-SSD-PERMUTE]
    dialects: [ssd]
    prototxt: |
      layer { name: "data" type: "Input" top: "data" input_param { shape { dim: [4] } } }
      layer { name: "out" type: "Permute" bottom: "data" top: "out" permute_param { } }
    inputs: {data: [-0.7885515, 0.16494747, 0.52940935, 1.3732502]}
    expect:
      blobs: {out: [-0.7885515, 0.16494747, 0.52940935, 1.3732502]}
    recorded: [ssd]

  - id: layers/ssd/normalize-recorded
    why: A generated net with Normalize, as the layer code behind `ssd` computed it.
    clauses: [LAY-SSD-NORMALIZE]
    dialects: [ssd]
    prototxt: |
      layer { name: "data" type: "Input" top: "data" input_param { shape { dim: [1, 4, 2] } } }
      layer { name: "out" type: "Normalize" bottom: "data" top: "out"
              norm_param { across_spatial: false channel_shared: true scale_filler {
                type: "constant" value: 20 } } }
    weights: {out: [0.24408203]}
    inputs:
      data:
        shape: [1, 4, 2]
        values: [-0.07382338, -1.7101797, 0.79541314, 1.3010155, 0.74549884, -1.2503177,
          0.05570268, 0.07840416]
    expect:
      blobs:
        out:
          shape: [1, 4, 2]
          values: [-0.016469562, -0.16782035, 0.17745201, 0.12766898, 0.16631642, -0.12269398,
            0.012426941, 0.007693819]
    recorded: [ssd]

  - id: layers/ssd/prior-box-recorded
    why: A generated net with PriorBox, as the layer code behind `ssd` computed it.
    clauses: [LAY-SSD-PRIORS]
    dialects: [ssd]
    prototxt: |
      layer { name: "map" type: "Input" top: "map" input_param { shape { dim: [2, 2, 2, 1] } } }
      layer { name: "priors" type: "PriorBox" bottom: "map" top: "priors"
              prior_box_param { min_size: 14 max_size: 21 flip: true clip: false variance: 0.2
                img_size: 43 offset: 0.25 } }
    inputs: {map: [[[[0], [0]], [[0], [0]]], [[[0], [0]], [[0], [0]]]]}
    expect:
      blobs:
        priors:
          shape: [1, 2, 16]
          values: [0.0872093, -0.037790697, 0.4127907, 0.2877907, 0.050622918, -0.07437708,
            0.4493771, 0.3243771, 0.0872093, 0.4622093, 0.4127907, 0.7877907, 0.050622918,
            0.4256229, 0.4493771, 0.82437706, 0.2, 0.2, 0.2, 0.2, 0.2, 0.2, 0.2, 0.2,
            0.2, 0.2, 0.2, 0.2, 0.2, 0.2, 0.2, 0.2]
    recorded: [ssd]

  - id: layers/ssd/detection-output-recorded
    why: A generated net with DetectionOutput, as the layer code behind `ssd` computed
      it.
    clauses: [LAY-SSD-DECODING, LAY-SSD-SUPPRESSION, LAY-SSD-ROWS]
    dialects: [ssd]
    prototxt: |
      layer { name: "loc" type: "Input" top: "loc" input_param { shape { dim: [1, 24] } } }
      layer { name: "conf" type: "Input" top: "conf" input_param { shape { dim: [1, 6] } } }
      layer { name: "priors" type: "Input" top: "priors" input_param { shape { dim: [1, 2, 12] } } }
      layer { name: "detections" type: "DetectionOutput" bottom: "loc" bottom: "conf"
                bottom: "priors" top: "detections"
              detection_output_param { num_classes: 2 share_location: false nms_param {
                nms_threshold: 0.1 top_k: 3 } code_type: CORNER_SIZE confidence_threshold: 0.2
                keep_top_k: 3 } }
    inputs:
      conf: [[0.3225, 0.5015, 0.3355, 0.0385, 0.1195, 0.8775]]
      loc:
        - [9.545282, 0, -0.6115003, 0, 1.6737434, 0, -1.037319, 0, -0.059795868, -0.119988695,
          -0.024166798, 0.20439665, -0.67472553, -0.30056414, 0.2641387, 0.38084868, 0.0903421,
          0, -0.0996828, 0, 13.670546, 0, -0.1554033, 0]
      priors:
        shape: [1, 2, 12]
        values: [0.21853398, 0.37918848, 0.6129903, 0.734012, 0.3907583, 0.61821383, 0.81967133,
          0.9914279, 0.50572604, 0.6533934, 0.79130286, 0.91631854, 0.1, 0.1, 0.2, 0.2,
          0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2]
    expect:
      blobs:
        detections:
          shape: [1, 1, 2, 7]
          values: [0, 1, 0.8775, 0.89612514, 0.6533934, 0.78242695, 0.91631854, 0, 1,
            0.5015, 0.28455585, 0.37918848, 0.53115493, 0.734012]
    recorded: [ssd]

  - id: layers/ssd/detection-evaluate-recorded
    why: A generated net with DetectionEvaluate, as the layer code behind `ssd` computed
      it.
    clauses: [LAY-SSD-EVALUATE]
    dialects: [ssd]
    prototxt: |
      layer { name: "detections" type: "Input" top: "detections"
              input_param { shape { dim: [1, 1, 2, 7] } } }
      layer { name: "truth" type: "Input" top: "truth" input_param { shape { dim: [1, 1, 1, 8] } } }
      layer { name: "rows" type: "DetectionEvaluate" bottom: "detections" bottom: "truth"
                top: "rows"
              detection_evaluate_param { num_classes: 4 overlap_threshold: 0.75 } }
    inputs:
      detections:
        shape: [1, 1, 2, 7]
        values: [0, 3, 0.0355, 0.39279133, 0.5362055, 0.83620244, 0.7517823, 0, 1, 0.2565,
          0.20818761, 0.1899213, 0.6973126, 0.46792346]
      truth: [[[[-1, -1, -1, -1, -1, -1, -1, -1]]]]
    expect:
      blobs:
        rows:
          shape: [1, 1, 5, 5]
          values: [-1, 1, 0, -1, -1, -1, 2, 0, -1, -1, -1, 3, 0, -1, -1, 0, 1, 0.2565,
            0, 1, 0, 3, 0.0355, 0, 1]
    recorded: [ssd]

  - id: layers/ssd/smooth-l1loss-recorded
    why: A generated net with SmoothL1Loss, as the layer code behind `ssd` computed it.
    clauses: [LAY-SSD-SMOOTH-L1]
    dialects: [ssd]
    prototxt: |
      layer { name: "a" type: "Input" top: "a" input_param { shape { dim: [1] } } }
      layer { name: "b" type: "Input" top: "b" input_param { shape { dim: [1] } } }
      layer { name: "loss" type: "SmoothL1Loss" bottom: "a" bottom: "b" top: "loss" }
    inputs: {a: [-0.979505], b: [1.4142598]}
    expect:
      blobs: {loss: 1.8937647}
    recorded: [ssd]
