# yaml-language-server: $schema=../../schema.json
# No build of this fork has been run, so every answer follows from the clauses.
format: 1
suite: nets
tags: [extension, faceboxes]
cases:
  - id: nets/faceboxes/three-sizes
    why: Three sizes make 21 priors at each position.
    clauses: [NET-FACEBOXES]
    dialects: [caffe-1.0+faceboxes]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "priors" type: "PriorBox" bottom: "x" top: "y"
              prior_box_param { min_size: 32 min_size: 64 min_size: 128 img_size: 64 } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 1, 1, 2]}]
        - [priors, PriorBox, [x], {y: [1, 2, 168]}]

  - id: nets/faceboxes/max-sizes
    why: Each max_size adds one prior.
    clauses: [NET-FACEBOXES]
    dialects: [caffe-1.0+faceboxes]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "priors" type: "PriorBox" bottom: "x" top: "y"
              prior_box_param { min_size: 32 min_size: 64 min_size: 128 img_size: 64
                                max_size: 40 max_size: 80 max_size: 160 } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 1, 1, 2]}]
        - [priors, PriorBox, [x], {y: [1, 2, 192]}]

  - id: nets/faceboxes/one-size
    why: Any other number of sizes has SSD's count.
    clauses: [NET-FACEBOXES]
    dialects: [caffe-1.0+faceboxes]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "priors" type: "PriorBox" bottom: "x" top: "y"
              prior_box_param { min_size: 256 aspect_ratio: 2 img_size: 64 } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 1, 1, 2]}]
        - [priors, PriorBox, [x], {y: [1, 2, 24]}]
