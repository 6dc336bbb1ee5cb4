# RNN, LSTM and LSTMUnit, over three steps of two streams.
format: 1
suite: layers
cases:
  - id: layers/rnn/plain
    why: Each stream carries its own state from step to step.
    clauses: [LAY-RNN]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 dim: 3 }
      input: "markers" input_shape { dim: 3 dim: 2 }
      layer { name: "rnn" type: "RNN" bottom: "x" bottom: "markers" top: "y"
              recurrent_param { num_output: 2 } }
    weights:
      rnn:
        - {shape: [2, 3], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
        - {shape: [2, 2], uniform: [-1, 1], seed: 3}
        - {shape: [2, 2], uniform: [-1, 1], seed: 4}
        - {shape: [2], uniform: [-1, 1], seed: 5}
    inputs:
      x: {shape: [3, 2, 3], uniform: [-2, 2], seed: 6}
      markers: [[0, 0], [1, 1], [1, 1]]
    expect:
      blobs:
        y:
          shape: [3, 2, 2]
          values: [-0.44356546, -0.13249561, 0.3259438, 0.8032448, 0.027807634, -0.14731915,
            -0.19840084, 0.08924418, -0.38134652, 0.8028381, 0.12266524, 0.71371657]
    recorded: [caffe-1.0]

  - id: layers/rnn/restart
    why: One stream starts again at the second step, and the other at the third.
    clauses: [LAY-RNN, LAY-SEQUENCES]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 dim: 3 }
      input: "markers" input_shape { dim: 3 dim: 2 }
      layer { name: "rnn" type: "RNN" bottom: "x" bottom: "markers" top: "y"
              recurrent_param { num_output: 2 } }
    weights:
      rnn:
        - {shape: [2, 3], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
        - {shape: [2, 2], uniform: [-1, 1], seed: 3}
        - {shape: [2, 2], uniform: [-1, 1], seed: 4}
        - {shape: [2], uniform: [-1, 1], seed: 5}
    inputs:
      x: {shape: [3, 2, 3], uniform: [-2, 2], seed: 6}
      markers: [[0, 0], [0, 1], [1, 0]]
    expect:
      blobs:
        y:
          shape: [3, 2, 2]
          values: [-0.44356546, -0.13249561, 0.3259438, 0.8032448, -0.121853575, -0.18531817,
            -0.19840084, 0.08924418, -0.2688119, 0.79909754, 0.20693734, 0.5654012]
    recorded: [caffe-1.0]

  - id: layers/rnn/first-marker-set
    why: A sequence that continues from nothing continues from zeros.
    clauses: [LAY-RNN, LAY-SEQUENCES]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 dim: 3 }
      input: "markers" input_shape { dim: 3 dim: 2 }
      layer { name: "rnn" type: "RNN" bottom: "x" bottom: "markers" top: "y"
              recurrent_param { num_output: 2 } }
    weights:
      rnn:
        - {shape: [2, 3], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
        - {shape: [2, 2], uniform: [-1, 1], seed: 3}
        - {shape: [2, 2], uniform: [-1, 1], seed: 4}
        - {shape: [2], uniform: [-1, 1], seed: 5}
    inputs:
      x: {shape: [3, 2, 3], uniform: [-2, 2], seed: 6}
      markers: [[1, 1], [1, 1], [1, 1]]
    expect:
      blobs:
        y:
          shape: [3, 2, 2]
          values: [-0.44356546, -0.13249561, 0.3259438, 0.8032448, 0.027807634, -0.14731915,
            -0.19840084, 0.08924418, -0.38134652, 0.8028381, 0.12266524, 0.71371657]
    recorded: [caffe-1.0]

  - id: layers/rnn/fractional-markers
    why: A marker multiplies the state; it is not a switch.
    clauses: [LAY-RNN, LAY-SEQUENCES]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 dim: 3 }
      input: "markers" input_shape { dim: 3 dim: 2 }
      layer { name: "rnn" type: "RNN" bottom: "x" bottom: "markers" top: "y"
              recurrent_param { num_output: 2 } }
    weights:
      rnn:
        - {shape: [2, 3], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
        - {shape: [2, 2], uniform: [-1, 1], seed: 3}
        - {shape: [2, 2], uniform: [-1, 1], seed: 4}
        - {shape: [2], uniform: [-1, 1], seed: 5}
    inputs:
      x: {shape: [3, 2, 3], uniform: [-2, 2], seed: 6}
      markers: [[0, 0], [0.5, 2], [-1, 0.25]]
    expect:
      blobs:
        y:
          shape: [3, 2, 2]
          values: [-0.44356546, -0.13249561, 0.3259438, 0.8032448, -0.045823615, -0.17118277,
            -0.504, -0.026577948, 0.19794203, 0.27237615, 0.23063114, 0.6049372]
    recorded: [caffe-1.0]

  - id: layers/rnn/flattened-input
    why: The axes after the streams are flattened.
    clauses: [LAY-RNN, LAY-SEQUENCES]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 dim: 2 dim: 2 }
      input: "markers" input_shape { dim: 3 dim: 2 }
      layer { name: "rnn" type: "RNN" bottom: "x" bottom: "markers" top: "y"
              recurrent_param { num_output: 2 } }
    weights:
      rnn:
        - {shape: [2, 4], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
        - {shape: [2, 2], uniform: [-1, 1], seed: 3}
        - {shape: [2, 2], uniform: [-1, 1], seed: 4}
        - {shape: [2], uniform: [-1, 1], seed: 5}
    inputs:
      x: {shape: [3, 2, 2, 2], uniform: [-2, 2], seed: 6}
      markers: [[0, 0], [1, 1], [1, 1]]
    expect:
      blobs:
        y:
          shape: [3, 2, 2]
          values: [-0.6328191, -0.09905289, -0.06701616, 0.35737792, 0.3560447, 0.28078207,
            0.23625241, 0.758025, 0.220366, 0.83337253, 0.07108999, 0.8106891]
    recorded: [caffe-1.0]

  - id: layers/rnn/static-input
    why: The static input is added at every step, and its weights come third.
    clauses: [LAY-RNN, LAY-SEQUENCES]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 dim: 3 }
      input: "markers" input_shape { dim: 3 dim: 2 }
      input: "static" input_shape { dim: 2 dim: 2 }
      layer { name: "rnn" type: "RNN" bottom: "x" bottom: "markers" bottom: "static" top: "y"
              recurrent_param { num_output: 2 } }
    weights:
      rnn:
        - {shape: [2, 3], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
        - {shape: [2, 2], uniform: [-1, 1], seed: 3}
        - {shape: [2, 2], uniform: [-1, 1], seed: 4}
        - {shape: [2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs:
      x: {shape: [3, 2, 3], uniform: [-2, 2], seed: 7}
      markers: [[0, 0], [1, 1], [1, 1]]
      static: {shape: [2, 2], uniform: [-2, 2], seed: 8}
    expect:
      blobs:
        y:
          shape: [3, 2, 2]
          values: [0.6719297, -0.7816383, 0.5905142, 0.34158194, 0.53158695, 0.40978077, 0.63480425,
            -0.7884728, 0.27976036, -0.5910531, 0.5389014, -0.52284396]
    recorded: [caffe-1.0]

  - id: layers/rnn/exposed-state
    why: The state comes in and goes out, and a first marker of 0 discards it.
    clauses: [LAY-RNN, LAY-SEQUENCES]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 dim: 3 }
      input: "markers" input_shape { dim: 3 dim: 2 }
      input: "h0" input_shape { dim: 1 dim: 2 dim: 2 }
      layer { name: "rnn" type: "RNN" bottom: "x" bottom: "markers" bottom: "h0" top: "y"
              top: "h_end"
              recurrent_param { num_output: 2 expose_hidden: true } }
    weights:
      rnn:
        - {shape: [2, 3], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
        - {shape: [2, 2], uniform: [-1, 1], seed: 3}
        - {shape: [2, 2], uniform: [-1, 1], seed: 4}
        - {shape: [2], uniform: [-1, 1], seed: 5}
    inputs:
      x: {shape: [3, 2, 3], uniform: [-2, 2], seed: 6}
      markers: [[1, 0], [1, 1], [1, 1]]
      h0: {shape: [1, 2, 2], uniform: [-1, 1], seed: 7}
    expect:
      blobs:
        y:
          shape: [3, 2, 2]
          values: [0.09941865, -0.16830799, 0.3259438, 0.8032448, -0.42365283, -0.08306547,
            -0.19840084, 0.08924418, 0.006497396, 0.7680174, 0.12266524, 0.71371657]
        h_end: [[[0.7209586, 0.42277095], [0.5555746, 0.5426929]]]
    recorded: [caffe-1.0]

  - id: layers/rnn/static-input-and-exposed-state
    why: The static input comes before the state among the bottoms.
    clauses: [LAY-RNN, LAY-SEQUENCES]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 dim: 3 }
      input: "markers" input_shape { dim: 3 dim: 2 }
      input: "static" input_shape { dim: 2 dim: 2 }
      input: "h0" input_shape { dim: 1 dim: 2 dim: 2 }
      layer { name: "rnn" type: "RNN" bottom: "x" bottom: "markers" bottom: "static" bottom: "h0"
              top: "y" top: "h_end"
              recurrent_param { num_output: 2 expose_hidden: true } }
    weights:
      rnn:
        - {shape: [2, 3], uniform: [-1, 1], seed: 1}
        - {shape: [2], uniform: [-1, 1], seed: 2}
        - {shape: [2, 2], uniform: [-1, 1], seed: 3}
        - {shape: [2, 2], uniform: [-1, 1], seed: 4}
        - {shape: [2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs:
      x: {shape: [3, 2, 3], uniform: [-2, 2], seed: 7}
      markers: [[1, 1], [1, 1], [1, 1]]
      static: {shape: [2, 2], uniform: [-2, 2], seed: 8}
      h0: {shape: [1, 2, 2], uniform: [-1, 1], seed: 9}
    expect:
      blobs:
        y:
          shape: [3, 2, 2]
          values: [0.657366, -0.8368606, 0.43537283, 0.4778778, 0.5868845, 0.29578245, 0.67607296,
            -0.7564085, 0.2786027, -0.59220725, 0.47622043, -0.46059737]
        h_end: [[[0.9851338, 0.058717698], [0.3686381, 0.24163783]]]
    recorded: [caffe-1.0]

  - id: layers/lstm/plain
    why: The gates come in Caffe's order, and the forget gate has no bias added to it.
    clauses: [LAY-LSTM]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 dim: 3 }
      input: "markers" input_shape { dim: 3 dim: 2 }
      layer { name: "lstm" type: "LSTM" bottom: "x" bottom: "markers" top: "y"
              recurrent_param { num_output: 2 } }
    weights:
      lstm:
        - {shape: [8, 3], uniform: [-1, 1], seed: 1}
        - {shape: [8], uniform: [-1, 1], seed: 2}
        - {shape: [8, 2], uniform: [-1, 1], seed: 3}
    inputs:
      x: {shape: [3, 2, 3], uniform: [-2, 2], seed: 4}
      markers: [[0, 0], [1, 1], [1, 1]]
    expect:
      blobs:
        y:
          shape: [3, 2, 2]
          values: [0.10478958, -0.21009807, -0.040766858, 0.07358647, 0.16627236, -0.019831529,
            0.17324004, -0.024243716, 0.027488343, -0.36252838, 0.24722938, 0.027017945]
    recorded: [caffe-1.0]

  - id: layers/lstm/restart
    why: A marker of 0 clears both the cell and the output of its own stream.
    clauses: [LAY-LSTM, LAY-SEQUENCES]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 dim: 3 }
      input: "markers" input_shape { dim: 3 dim: 2 }
      layer { name: "lstm" type: "LSTM" bottom: "x" bottom: "markers" top: "y"
              recurrent_param { num_output: 2 } }
    weights:
      lstm:
        - {shape: [8, 3], uniform: [-1, 1], seed: 1}
        - {shape: [8], uniform: [-1, 1], seed: 2}
        - {shape: [8, 2], uniform: [-1, 1], seed: 3}
    inputs:
      x: {shape: [3, 2, 3], uniform: [-2, 2], seed: 4}
      markers: [[0, 0], [0, 1], [1, 0]]
    expect:
      blobs:
        y:
          shape: [3, 2, 2]
          values: [0.10478958, -0.21009807, -0.040766858, 0.07358647, 0.11104996, 0.0011729538,
            0.17324004, -0.024243716, -0.004871292, -0.27983978, 0.13530858, 0.02574626]
    recorded: [caffe-1.0]

  - id: layers/lstm/first-marker-set
    why: The cell and the output both start at 0, even if the first marker is 1.
    clauses: [LAY-LSTM, LAY-SEQUENCES]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 dim: 3 }
      input: "markers" input_shape { dim: 3 dim: 2 }
      layer { name: "lstm" type: "LSTM" bottom: "x" bottom: "markers" top: "y"
              recurrent_param { num_output: 2 } }
    weights:
      lstm:
        - {shape: [8, 3], uniform: [-1, 1], seed: 1}
        - {shape: [8], uniform: [-1, 1], seed: 2}
        - {shape: [8, 2], uniform: [-1, 1], seed: 3}
    inputs:
      x: {shape: [3, 2, 3], uniform: [-2, 2], seed: 4}
      markers: [[1, 1], [1, 1], [1, 1]]
    expect:
      blobs:
        y:
          shape: [3, 2, 2]
          values: [0.10478958, -0.21009807, -0.040766858, 0.07358647, 0.16627236, -0.019831529,
            0.17324004, -0.024243716, 0.027488343, -0.36252838, 0.24722938, 0.027017945]
    recorded: [caffe-1.0]

  - id: layers/lstm/fractional-markers
    why: A marker scales both the forget gate and the previous output.
    clauses: [LAY-LSTM, LAY-SEQUENCES]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 dim: 3 }
      input: "markers" input_shape { dim: 3 dim: 2 }
      layer { name: "lstm" type: "LSTM" bottom: "x" bottom: "markers" top: "y"
              recurrent_param { num_output: 2 } }
    weights:
      lstm:
        - {shape: [8, 3], uniform: [-1, 1], seed: 1}
        - {shape: [8], uniform: [-1, 1], seed: 2}
        - {shape: [8, 2], uniform: [-1, 1], seed: 3}
    inputs:
      x: {shape: [3, 2, 3], uniform: [-2, 2], seed: 4}
      markers: [[0, 0], [0.5, 2], [-1, 0.25]]
    expect:
      blobs:
        y:
          shape: [3, 2, 2]
          values: [0.10478958, -0.21009807, -0.040766858, 0.07358647, 0.14188363, -0.009884744,
            0.15656455, 0.05751213, -0.110576734, -0.25494245, 0.16480331, 0.029598737]
    recorded: [caffe-1.0]

  - id: layers/lstm/flattened-input
    why: An input of four axes has its last two flattened into features.
    clauses: [LAY-LSTM, LAY-SEQUENCES]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 dim: 2 dim: 2 }
      input: "markers" input_shape { dim: 3 dim: 2 }
      layer { name: "lstm" type: "LSTM" bottom: "x" bottom: "markers" top: "y"
              recurrent_param { num_output: 2 } }
    weights:
      lstm:
        - {shape: [8, 4], uniform: [-1, 1], seed: 1}
        - {shape: [8], uniform: [-1, 1], seed: 2}
        - {shape: [8, 2], uniform: [-1, 1], seed: 3}
    inputs:
      x: {shape: [3, 2, 2, 2], uniform: [-2, 2], seed: 4}
      markers: [[0, 0], [1, 1], [1, 1]]
    expect:
      blobs:
        y:
          shape: [3, 2, 2]
          values: [-0.40187445, 0.14601852, 0.12804408, 0.3160711, 0.13923086, 0.4274682,
            0.24317597, 0.118454576, 0.0813314, 0.50323135, 0.027785199, 0.4940062]
    recorded: [caffe-1.0]

  - id: layers/lstm/static-input
    why: The static input reaches all four gates at every step.
    clauses: [LAY-LSTM, LAY-SEQUENCES]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 dim: 3 }
      input: "markers" input_shape { dim: 3 dim: 2 }
      input: "static" input_shape { dim: 2 dim: 2 }
      layer { name: "lstm" type: "LSTM" bottom: "x" bottom: "markers" bottom: "static" top: "y"
              recurrent_param { num_output: 2 } }
    weights:
      lstm:
        - {shape: [8, 3], uniform: [-1, 1], seed: 1}
        - {shape: [8], uniform: [-1, 1], seed: 2}
        - {shape: [8, 2], uniform: [-1, 1], seed: 3}
        - {shape: [8, 2], uniform: [-1, 1], seed: 4}
    inputs:
      x: {shape: [3, 2, 3], uniform: [-2, 2], seed: 5}
      markers: [[0, 0], [1, 1], [1, 1]]
      static: {shape: [2, 2], uniform: [-2, 2], seed: 6}
    expect:
      blobs:
        y:
          shape: [3, 2, 2]
          values: [0.09123749, 0.23652878, -0.0068161925, 0.07580139, 0.1554785, 0.023265522,
            0.066437736, -0.00230553, -0.05156317, -0.33742684, 0.12954375, -0.048029836]
    recorded: [caffe-1.0]

  - id: layers/lstm/exposed-state
    why: The output comes before the cell, among the bottoms and among the tops.
    clauses: [LAY-LSTM, LAY-SEQUENCES]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 dim: 3 }
      input: "markers" input_shape { dim: 3 dim: 2 }
      input: "h0" input_shape { dim: 1 dim: 2 dim: 2 }
      input: "c0" input_shape { dim: 1 dim: 2 dim: 2 }
      layer { name: "lstm" type: "LSTM" bottom: "x" bottom: "markers" bottom: "h0" bottom: "c0"
              top: "y" top: "h_end" top: "c_end"
              recurrent_param { num_output: 2 expose_hidden: true } }
    weights:
      lstm:
        - {shape: [8, 3], uniform: [-1, 1], seed: 1}
        - {shape: [8], uniform: [-1, 1], seed: 2}
        - {shape: [8, 2], uniform: [-1, 1], seed: 3}
    inputs:
      x: {shape: [3, 2, 3], uniform: [-2, 2], seed: 4}
      markers: [[1, 0], [1, 1], [1, 1]]
      h0: {shape: [1, 2, 2], uniform: [-1, 1], seed: 5}
      c0: {shape: [1, 2, 2], uniform: [-1, 1], seed: 6}
    expect:
      blobs:
        y:
          shape: [3, 2, 2]
          values: [0.16412112, -0.15413073, -0.040766858, 0.07358647, 0.18818147, -0.01286492,
            0.17324004, -0.024243716, 0.035225056, -0.33124107, 0.24722938, 0.027017945]
        h_end: [[[0.035225056, -0.33124107], [0.24722938, 0.027017945]]]
        c_end: [[[0.09610684, -0.5345018], [0.6686706, 0.18333995]]]
    recorded: [caffe-1.0]

  - id: layers/lstm/static-input-and-exposed-state
    why: All five bottoms at once, with the static input third.
    clauses: [LAY-LSTM, LAY-SEQUENCES]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 dim: 3 }
      input: "markers" input_shape { dim: 3 dim: 2 }
      input: "static" input_shape { dim: 2 dim: 2 }
      input: "h0" input_shape { dim: 1 dim: 2 dim: 2 }
      input: "c0" input_shape { dim: 1 dim: 2 dim: 2 }
      layer { name: "lstm" type: "LSTM" bottom: "x" bottom: "markers" bottom: "static" bottom: "h0"
              bottom: "c0" top: "y" top: "h_end" top: "c_end"
              recurrent_param { num_output: 2 expose_hidden: true } }
    weights:
      lstm:
        - {shape: [8, 3], uniform: [-1, 1], seed: 1}
        - {shape: [8], uniform: [-1, 1], seed: 2}
        - {shape: [8, 2], uniform: [-1, 1], seed: 3}
        - {shape: [8, 2], uniform: [-1, 1], seed: 4}
    inputs:
      x: {shape: [3, 2, 3], uniform: [-2, 2], seed: 5}
      markers: [[1, 1], [1, 1], [1, 1]]
      static: {shape: [2, 2], uniform: [-2, 2], seed: 6}
      h0: {shape: [1, 2, 2], uniform: [-1, 1], seed: 7}
      c0: {shape: [1, 2, 2], uniform: [-1, 1], seed: 8}
    expect:
      blobs:
        y:
          shape: [3, 2, 2]
          values: [0.09170546, 0.16391003, 0.020734688, 0.20848249, 0.14982848, 0.012516812,
            0.09690254, 0.014545098, -0.054436687, -0.34885675, 0.13544464, -0.036383968]
        h_end: [[[-0.054436687, -0.34885675], [0.13544464, -0.036383968]]]
        c_end: [[[-0.21066235, -0.76298344], [1.3320982, -0.5222714]]]
    recorded: [caffe-1.0]

  - id: layers/lstm/cell-is-not-clipped
    why: A cell state of 60 comes through open gates whole.
    clauses: [LAY-LSTM]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 }
      input: "markers" input_shape { dim: 1 dim: 1 }
      input: "h0" input_shape { dim: 1 dim: 1 dim: 1 }
      input: "c0" input_shape { dim: 1 dim: 1 dim: 1 }
      layer { name: "lstm" type: "LSTM" bottom: "x" bottom: "markers" bottom: "h0" bottom: "c0"
              top: "y" top: "h_end" top: "c_end"
              recurrent_param { num_output: 1 expose_hidden: true } }
    weights:
      lstm: [[[0], [20], [0], [0]], [0, 0, 0, 0], [[0], [0], [0], [0]]]
    inputs:
      x: [[[1]]]
      markers: [[1]]
      h0: [[[0]]]
      c0: [[[60]]]
    expect:
      blobs: {y: [[[0.5]]], h_end: [[[0.5]]], c_end: [[[60]]]}
    recorded: [caffe-1.0]

  - id: layers/lstm/unit
    why: One step, for a stream that continues and one that does not.
    clauses: [LAY-LSTM, LAY-SEQUENCES]
    prototxt: |
      input: "c0" input_shape { dim: 1 dim: 2 dim: 2 }
      input: "gates" input_shape { dim: 1 dim: 2 dim: 8 }
      input: "markers" input_shape { dim: 1 dim: 2 }
      layer { name: "lstmunit" type: "LSTMUnit" bottom: "c0" bottom: "gates" bottom: "markers"
              top: "c" top: "h" }
    inputs:
      c0: {shape: [1, 2, 2], uniform: [-2, 2], seed: 1}
      gates: {shape: [1, 2, 8], uniform: [-2, 2], seed: 2}
      markers: [[1, 0]]
    expect:
      blobs:
        c: [[[0.58258355, 1.2728933], [0.25271818, -0.59149116]]]
        h: [[[0.16786745, 0.30017865], [0.13748585, -0.19986482]]]
    recorded: [caffe-1.0]

  - id: layers/lstm/long-sequence
    why: With its forget gate open, the cell carries its state through forty steps.
    clauses: [LAY-LSTM]
    prototxt: |
      input: "x" input_shape { dim: 40 dim: 1 dim: 1 }
      input: "markers" input_shape { dim: 40 dim: 1 }
      layer { name: "lstm" type: "LSTM" bottom: "x" bottom: "markers" top: "y"
              recurrent_param { num_output: 1 } }
    weights:
      lstm: [[[0.5], [0.2], [-0.3], [1]], [1, 4, 1, 0], [[0.1], [-0.2], [0.3], [0.05]]]
    inputs:
      x: {shape: [40, 1, 1], uniform: [-0.3, 0.3], seed: 1}
      markers: {shape: [40, 1], fill: 1}
    expect:
      blobs:
        y:
          shape: [40, 1, 1]
          values: [0.021371432, 0.09977593, 0.24162194, 0.23577996, 0.22074999, 0.29453415,
            0.39281717, 0.4093649, 0.36322746, 0.4263121, 0.4153782, 0.4372639, 0.43233055,
            0.4391855, 0.42836905, 0.35418877, 0.38391072, 0.45488706, 0.4977643, 0.56001824,
            0.51100874, 0.42303622, 0.4140489, 0.32862142, 0.26700404, 0.1372297, 0.13915293,
            0.20477958, 0.07528442, 0.2228978, 0.26017174, 0.2875073, 0.2630737, 0.24610494,
            0.17578368, 0.18326402, 0.19802089, 0.2707956, 0.35836154, 0.40628842]
    recorded: [caffe-1.0]
