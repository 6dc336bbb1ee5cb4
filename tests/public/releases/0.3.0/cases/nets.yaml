format: 1
suite: nets
tags: [stored]
cases:
  - id: nets/stored/dense
    why: InnerProduct folds every axis from the second.
    clauses: [NET-INNER-PRODUCT]
    prototxt: |
      input: "x" input_shape { dim: [2, 3, 4] }
      layer { name: "dense" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 7 } }
    expect:
      layers:
        - [input, Input, [], {x: [2, 3, 4]}]
        - [dense, InnerProduct, [x], {y: [2, 7]}, [[7, 12], [7]]]
