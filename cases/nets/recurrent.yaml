# yaml-language-server: $schema=../schema.json
# RNN, LSTM and LSTMUnit.
# A row is [name, type, bottoms, {top: shape}, parameter shapes].
format: 1
suite: nets
tags: [recurrent]
cases:
  - id: nets/recurrent/lstm
    why: An LSTM is one row, with three blobs that stack its four gates.
    clauses: [NET-RECURRENT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" top: "cont"
              input_param { shape { dim: 3 dim: 2 dim: 4 } shape { dim: 3 dim: 2 } } }
      layer { name: "lstm" type: "LSTM" bottom: "x" bottom: "cont" top: "y"
              recurrent_param { num_output: 5 } }
    expect:
      layers:
        - [in, Input, [], {x: [3, 2, 4], cont: [3, 2]}]
        - [lstm, LSTM, [x, cont], {y: [3, 2, 5]}, [[20, 4], [20], [20, 5]]]
    recorded: [caffe-1.0]

  - id: nets/recurrent/lstm-static
    why: The weights of a static input come third, and both inputs are flattened.
    clauses: [NET-RECURRENT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" top: "cont" top: "fixed" input_param {
                shape { dim: 3 dim: 2 dim: 2 dim: 3 } shape { dim: 3 dim: 2 } shape { dim: 2
                dim: 7 dim: 1 } } }
      layer { name: "lstm" type: "LSTM" bottom: "x" bottom: "cont" bottom: "fixed" top: "y"
              recurrent_param { num_output: 5 } }
    expect:
      layers:
        - [in, Input, [], {x: [3, 2, 2, 3], cont: [3, 2], fixed: [2, 7, 1]}]
        - [lstm, LSTM, [x, cont, fixed], {y: [3, 2, 5]}, [[20, 6], [20], [20, 7], [20, 5]]]
    recorded: [caffe-1.0]

  - id: nets/recurrent/lstm-exposed
    why: An exposed LSTM has a hidden state and a cell at each end.
    clauses: [NET-RECURRENT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" top: "cont" top: "h0" top: "c0" input_param {
                shape { dim: 3 dim: 2 dim: 4 } shape { dim: 3 dim: 2 } shape { dim: 1 dim: 2
                dim: 5 } shape { dim: 1 dim: 2 dim: 5 } } }
      layer { name: "lstm" type: "LSTM" bottom: "x" bottom: "cont" bottom: "h0" bottom: "c0"
              top: "y" top: "h" top: "c" recurrent_param { num_output: 5 expose_hidden: true } }
    expect:
      layers:
        - [in, Input, [], {x: [3, 2, 4], cont: [3, 2], h0: [1, 2, 5], c0: [1, 2, 5]}]
        - [lstm, LSTM, [x, cont, h0, c0], {y: [3, 2, 5], h: [1, 2, 5], c: [1, 2, 5]},
           [[20, 4], [20], [20, 5]]]
    recorded: [caffe-1.0]

  - id: nets/recurrent/rnn
    why: An RNN has an output transform too, so five blobs.
    clauses: [NET-RECURRENT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" top: "cont"
              input_param { shape { dim: 3 dim: 2 dim: 4 } shape { dim: 3 dim: 2 } } }
      layer { name: "rnn" type: "RNN" bottom: "x" bottom: "cont" top: "y"
              recurrent_param { num_output: 5 } }
    expect:
      layers:
        - [in, Input, [], {x: [3, 2, 4], cont: [3, 2]}]
        - [rnn, RNN, [x, cont], {y: [3, 2, 5]}, [[5, 4], [5], [5, 5], [5, 5], [5]]]
    recorded: [caffe-1.0]

  - id: nets/recurrent/rnn-static-and-exposed
    why: A static input stands before the exposed state.
    clauses: [NET-RECURRENT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" top: "cont" top: "fixed" top: "h0" input_param {
                shape { dim: 3 dim: 2 dim: 4 } shape { dim: 3 dim: 2 } shape { dim: 2 dim: 7 }
                shape { dim: 1 dim: 2 dim: 5 } } }
      layer { name: "rnn" type: "RNN" bottom: "x" bottom: "cont" bottom: "fixed" bottom: "h0"
              top: "y" top: "h" recurrent_param { num_output: 5 expose_hidden: true } }
    expect:
      layers:
        - [in, Input, [], {x: [3, 2, 4], cont: [3, 2], fixed: [2, 7], h0: [1, 2, 5]}]
        - [rnn, RNN, [x, cont, fixed, h0], {y: [3, 2, 5], h: [1, 2, 5]},
           [[5, 4], [5], [5, 7], [5, 5], [5, 5], [5]]]
    recorded: [caffe-1.0]

  - id: nets/recurrent/two-axes
    why: An input of only T x N passes the first check, and then has no axis to transform.
    clauses: [NET-RECURRENT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" top: "cont"
              input_param { shape { dim: 3 dim: 2 } shape { dim: 3 dim: 2 } } }
      layer { name: "rnn" type: "RNN" bottom: "x" bottom: "cont" top: "y"
              recurrent_param { num_output: 5 } }
    expect: {rejected: the input has no axis 2}
    recorded: [caffe-1.0]

  - id: nets/recurrent/markers-with-third-axis
    why: Markers of T x N x 1 are refused.
    clauses: [NET-RECURRENT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" top: "cont"
              input_param { shape { dim: 3 dim: 2 dim: 4 } shape { dim: 3 dim: 2 dim: 1 } } }
      layer { name: "lstm" type: "LSTM" bottom: "x" bottom: "cont" top: "y"
              recurrent_param { num_output: 5 } }
    expect: {rejected: the markers have three axes}
    recorded: [caffe-1.0]

  - id: nets/recurrent/markers-batch-first
    why: Markers must be time-major like the input.
    clauses: [NET-RECURRENT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" top: "cont"
              input_param { shape { dim: 3 dim: 2 dim: 4 } shape { dim: 2 dim: 3 } } }
      layer { name: "lstm" type: "LSTM" bottom: "x" bottom: "cont" top: "y"
              recurrent_param { num_output: 5 } }
    expect: {rejected: the markers are not T x N}
    recorded: [caffe-1.0]

  - id: nets/recurrent/static-other-batch
    why: A static input has one row for each stream.
    clauses: [NET-RECURRENT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" top: "cont" top: "fixed" input_param {
                shape { dim: 3 dim: 2 dim: 4 } shape { dim: 3 dim: 2 } shape { dim: 3 dim: 7 } } }
      layer { name: "lstm" type: "LSTM" bottom: "x" bottom: "cont" bottom: "fixed" top: "y"
              recurrent_param { num_output: 5 } }
    expect: {rejected: the static input has 3 rows for 2 streams}
    recorded: [caffe-1.0]

  - id: nets/recurrent/exposed-state-missing
    why: expose_hidden makes the state bottoms compulsory.
    clauses: [NET-RECURRENT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" top: "cont"
              input_param { shape { dim: 3 dim: 2 dim: 4 } shape { dim: 3 dim: 2 } } }
      layer { name: "lstm" type: "LSTM" bottom: "x" bottom: "cont" top: "y" top: "h" top: "c"
              recurrent_param { num_output: 5 expose_hidden: true } }
    expect: {rejected: an exposed LSTM takes four bottoms or five}
    recorded: [caffe-1.0]

  - id: nets/recurrent/exposed-state-shape
    why: An exposed state needs its leading axis of 1.
    clauses: [NET-RECURRENT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" top: "cont" top: "h0" input_param {
                shape { dim: 3 dim: 2 dim: 4 } shape { dim: 3 dim: 2 } shape { dim: 2 dim: 5 } } }
      layer { name: "rnn" type: "RNN" bottom: "x" bottom: "cont" bottom: "h0" top: "y" top: "h"
              recurrent_param { num_output: 5 expose_hidden: true } }
    expect: {rejected: the state is not 1 x N x H}
    recorded: [caffe-1.0]

  - id: nets/recurrent/no-outputs
    why: A recurrent layer needs its num_output.
    clauses: [NET-RECURRENT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" top: "cont"
              input_param { shape { dim: 3 dim: 2 dim: 4 } shape { dim: 3 dim: 2 } } }
      layer { name: "rnn" type: "RNN" bottom: "x" bottom: "cont" top: "y" }
    expect: {rejected: num_output is 0}
    recorded: [caffe-1.0]

  - id: nets/recurrent/no-markers
    why: The markers cannot be left out.
    clauses: [NET-RECURRENT, NET-BLOB-COUNT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 3 dim: 2 dim: 4 } } }
      layer { name: "lstm" type: "LSTM" bottom: "x" top: "y" recurrent_param { num_output: 5 } }
    expect: {rejected: LSTM takes two bottoms or three}
    recorded: [caffe-1.0]

  - id: nets/recurrent/unit
    why: LSTMUnit gives a cell and a hidden state, and holds no blob.
    clauses: [NET-RECURRENT]
    prototxt: |
      layer { name: "in" type: "Input" top: "c0" top: "gates" top: "cont" input_param {
                shape { dim: 1 dim: 2 dim: 5 } shape { dim: 1 dim: 2 dim: 20 } shape { dim: 1
                dim: 2 } } }
      layer { name: "lstmunit" type: "LSTMUnit" bottom: "c0" bottom: "gates" bottom: "cont"
              top: "c" top: "h" }
    expect:
      layers:
        - [in, Input, [], {c0: [1, 2, 5], gates: [1, 2, 20], cont: [1, 2]}]
        - [lstmunit, LSTMUnit, [c0, gates, cont], {c: [1, 2, 5], h: [1, 2, 5]}]
    recorded: [caffe-1.0]

  - id: nets/recurrent/unit-gate-width
    why: The gates of an LSTMUnit are four times as wide as its cell.
    clauses: [NET-RECURRENT]
    prototxt: |
      layer { name: "in" type: "Input" top: "c0" top: "gates" top: "cont" input_param {
                shape { dim: 1 dim: 2 dim: 5 } shape { dim: 1 dim: 2 dim: 15 } shape { dim: 1
                dim: 2 } } }
      layer { name: "lstmunit" type: "LSTMUnit" bottom: "c0" bottom: "gates" bottom: "cont"
              top: "c" top: "h" }
    expect: {rejected: the gates are not 4 x 5 wide}
    recorded: [caffe-1.0]
