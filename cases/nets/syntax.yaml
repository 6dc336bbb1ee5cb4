# yaml-language-server: $schema=../schema.json
# The text format, as Caffe's parser takes it.
# A row is [name, type, bottoms, {top: shape}, parameter shapes].
format: 1
suite: nets
tags: [syntax]
cases:
  - id: nets/syntax/colon-and-angle-brackets
    why: A block may follow a colon, or stand in angle brackets.
    clauses: [NET-SYNTAX]
    prototxt: |
      layer: { name: "in" type: "Input" top: "x" input_param < shape: < dim: 2 > > }
    expect:
      layers:
        - [in, Input, [], {x: [2]}]
    recorded: [caffe-1.0]

  - id: nets/syntax/quotes-and-escapes
    why: Single quotes, escapes and adjacent strings all spell names.
    clauses: [NET-SYNTAX]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: 'a' "b" type: 'ReLU' bottom: "\170" top: '\x79' }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [ab, ReLU, [x], {y: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/syntax/lists-and-separators
    why: A repeated field may be a list, and fields may end in a comma or a semicolon.
    clauses: [NET-SYNTAX]
    prototxt: |
      layer { name: "in", type: "Input"; top: ["a", "b"], input_param { shape { dim: [2, 3] } } }
    expect:
      layers:
        - [in, Input, [], {a: [2, 3], b: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/syntax/number-forms
    why: Integers may be hexadecimal or octal, and floats may start with a point or end in f.
    clauses: [NET-SYNTAX]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 0x10 dim: 010 } } }
      layer { name: "power" type: "Power" bottom: "x" top: "y"
              power_param { scale: .5 shift: 1e-3f } }
    expect:
      layers:
        - [in, Input, [], {x: [16, 8]}]
        - [power, Power, [x], {y: [16, 8]}]
    recorded: [caffe-1.0]

  - id: nets/syntax/numbered-enum
    why: An enum value may be given by its number, and 0 is TRAIN.
    clauses: [NET-SYNTAX, NET-PHASE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" include { phase: 0 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/syntax/comments
    why: "A # starts a comment, except inside a string."
    clauses: [NET-SYNTAX]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      # layer { name: "gone" type: "ReLU" bottom: "x" top: "z" }
      layer { name: "a#1" type: "ReLU" bottom: "x" top: "y" }  # }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - ["a#1", ReLU, [x], {y: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/syntax/unknown-field
    why: A field from a fork is an error, and is not skipped.
    clauses: [NET-SYNTAX]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 5 dim: 5 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 ceil_mode: false } }
    expect: {rejected: Pooling has no ceil_mode}
    recorded: [caffe-1.0]

  - id: nets/syntax/misspelt-field
    why: A field that no Caffe has is an error too.
    clauses: [NET-SYNTAX]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 5 dim: 5 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 strides: 2 } }
    expect: {rejected: Pooling has no strides}
    recorded: [caffe-1.0]

  - id: nets/syntax/unknown-enum-value
    why: Enum values are matched in their own letter case.
    clauses: [NET-SYNTAX]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 4 dim: 4 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "y"
              pooling_param { pool: max kernel_size: 2 } }
    expect: {rejected: max is not a pooling method}
    recorded: [caffe-1.0]

  - id: nets/syntax/singular-field-twice
    why: The later of two values does not win.
    clauses: [NET-SYNTAX]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "innerproduct" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 4 num_output: 5 } }
    expect: {rejected: num_output is given twice}
    recorded: [caffe-1.0]

  - id: nets/syntax/float-for-integer
    why: A whole number written as 4.0 is not an integer.
    clauses: [NET-SYNTAX]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "innerproduct" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 4.0 } }
    expect: {rejected: num_output must be an integer}
    recorded: [caffe-1.0]

  - id: nets/syntax/negative-unsigned
    why: Padding is unsigned, so it cannot be used to crop.
    clauses: [NET-SYNTAX]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 5 dim: 5 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 1 kernel_size: 1 pad: -1 } }
    expect: {rejected: pad cannot be negative}
    recorded: [caffe-1.0]

  - id: nets/syntax/unclosed-block
    why: A file that was cut short is refused.
    clauses: [NET-SYNTAX]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y"
    expect: {rejected: the last block never closes}
    recorded: [caffe-1.0]
