# yaml-language-server: $schema=../schema.json
# InnerProduct and Embed.
# A row is [name, type, bottoms, {top: shape}, parameter shapes].
format: 1
suite: nets
tags: [dense]
cases:
  - id: nets/dense/flattens
    why: Everything from axis 1 is folded, and the top has two axes.
    clauses: [NET-INNER-PRODUCT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "innerproduct" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 7 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [innerproduct, InnerProduct, [x], {y: [2, 7]}, [[7, 60], [7]]]
    recorded: [caffe-1.0]

  - id: nets/dense/axis
    why: Axes before axis are kept.
    clauses: [NET-INNER-PRODUCT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "innerproduct" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 7 axis: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [innerproduct, InnerProduct, [x], {y: [2, 3, 7]}, [[7, 20], [7]]]
    recorded: [caffe-1.0]

  - id: nets/dense/negative-axis
    why: "-1 applies the weights to the last axis alone."
    clauses: [NET-INNER-PRODUCT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "innerproduct" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 7 axis: -1 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [innerproduct, InnerProduct, [x], {y: [2, 3, 4, 7]}, [[7, 5], [7]]]
    recorded: [caffe-1.0]

  - id: nets/dense/axis-0
    why: Axis 0 folds the batch in too.
    clauses: [NET-INNER-PRODUCT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "innerproduct" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 7 axis: 0 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [innerproduct, InnerProduct, [x], {y: [7]}, [[7, 6], [7]]]
    recorded: [caffe-1.0]

  - id: nets/dense/transpose
    why: transpose swaps the weights and not the top.
    clauses: [NET-INNER-PRODUCT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "innerproduct" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 7 transpose: true bias_term: false } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [innerproduct, InnerProduct, [x], {y: [2, 7]}, [[3, 7]]]
    recorded: [caffe-1.0]

  - id: nets/dense/vector
    why: A vector has no axis 1 to fold from.
    clauses: [NET-INNER-PRODUCT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 3 } } }
      layer { name: "innerproduct" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 7 } }
    expect: {rejected: the axis is out of range}
    recorded: [caffe-1.0]

  - id: nets/dense/no-outputs
    why: With no num_output the weights are empty, and cannot be filled.
    clauses: [NET-INNER-PRODUCT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "innerproduct" type: "InnerProduct" bottom: "x" top: "y" }
    expect: {rejected: num_output is 0}
    recorded: [caffe-1.0]

  - id: nets/dense/embed
    why: Embed adds an axis, and its weights have a row for each word.
    clauses: [NET-INNER-PRODUCT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "embed" type: "Embed" bottom: "x" top: "y"
              embed_param { num_output: 7 input_dim: 11 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [embed, Embed, [x], {y: [2, 3, 7]}, [[11, 7], [7]]]
    recorded: [caffe-1.0]

  - id: nets/dense/embed-keeps-ones
    why: Trailing axes of size 1 stay in front of the new one.
    clauses: [NET-INNER-PRODUCT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 1 dim: 1 dim: 1 } } }
      layer { name: "embed" type: "Embed" bottom: "x" top: "y"
              embed_param { num_output: 7 input_dim: 11 bias_term: false } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 1, 1, 1]}]
        - [embed, Embed, [x], {y: [2, 1, 1, 1, 7]}, [[11, 7]]]
    recorded: [caffe-1.0]

  - id: nets/dense/embed-no-vocabulary
    why: Embed needs its input_dim.
    clauses: [NET-INNER-PRODUCT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "embed" type: "Embed" bottom: "x" top: "y" embed_param { num_output: 7 } }
    expect: {rejected: input_dim is 0}
    recorded: [caffe-1.0]

  - id: nets/dense/embed-no-outputs
    why: Embed needs its num_output.
    clauses: [NET-INNER-PRODUCT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "embed" type: "Embed" bottom: "x" top: "y" embed_param { input_dim: 11 } }
    expect: {rejected: num_output is 0}
    recorded: [caffe-1.0]
