# yaml-language-server: $schema=../schema.json
# Which layers stay for a phase, a level and some stages.
# A row is [name, type, bottoms, {top: shape}, parameter shapes].
format: 1
suite: nets
tags: [filter]
cases:
  - id: nets/filter/include-in-test
    why: An include rule keeps a layer only in its phase.
    clauses: [NET-PHASE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "train" type: "ReLU" bottom: "x" top: "x" include { phase: TRAIN } }
      layer { name: "test" type: "ReLU" bottom: "x" top: "x" include { phase: TEST } }
      layer { name: "always" type: "ReLU" bottom: "x" top: "x" }
    expect:
      layers:
        - [in, Input, [], {x: [2]}]
        - [test, ReLU, [x], {x: [2]}]
        - [always, ReLU, [x], {x: [2]}]
    recorded: [caffe-1.0]

  - id: nets/filter/include-in-train
    why: The same net keeps the other layer in TRAIN.
    clauses: [NET-PHASE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "train" type: "ReLU" bottom: "x" top: "x" include { phase: TRAIN } }
      layer { name: "test" type: "ReLU" bottom: "x" top: "x" include { phase: TEST } }
      layer { name: "always" type: "ReLU" bottom: "x" top: "x" }
    phase: TRAIN
    expect:
      layers:
        - [in, Input, [], {x: [2]}]
        - [train, ReLU, [x], {x: [2]}]
        - [always, ReLU, [x], {x: [2]}]
    recorded: [caffe-1.0]

  - id: nets/filter/exclude
    why: An exclude rule drops a layer only in its phase.
    clauses: [NET-PHASE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "not_train" type: "ReLU" bottom: "x" top: "x" exclude { phase: TRAIN } }
      layer { name: "not_test" type: "ReLU" bottom: "x" top: "x" exclude { phase: TEST } }
    expect:
      layers:
        - [in, Input, [], {x: [2]}]
        - [not_train, ReLU, [x], {x: [2]}]
    recorded: [caffe-1.0]

  - id: nets/filter/rules-are-alternatives
    why: One matching rule of several is enough, to keep or to drop.
    clauses: [NET-PHASE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "kept" type: "ReLU" bottom: "x" top: "x" include { phase: TRAIN }
              include { phase: TEST } }
      layer { name: "dropped" type: "ReLU" bottom: "x" top: "x" exclude { phase: TRAIN }
              exclude { phase: TEST } }
    expect:
      layers:
        - [in, Input, [], {x: [2]}]
        - [kept, ReLU, [x], {x: [2]}]
    recorded: [caffe-1.0]

  - id: nets/filter/first-rule-matches
    why: A later rule that does not match takes nothing from an earlier one.
    clauses: [NET-PHASE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 } } }
      layer { name: "kept" type: "ReLU" bottom: "x" top: "x" include { phase: TEST }
              include { phase: TRAIN } }
      layer { name: "dropped" type: "ReLU" bottom: "x" top: "x" exclude { phase: TEST }
              exclude { phase: TRAIN } }
    expect:
      layers:
        - [in, Input, [], {x: [2]}]
        - [kept, ReLU, [x], {x: [2]}]
    recorded: [caffe-1.0]

  - id: nets/filter/empty-rule
    why: A rule with no condition matches, and does not mean TRAIN by default.
    clauses: [NET-PHASE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "kept" type: "ReLU" bottom: "x" top: "x" include { } }
      layer { name: "dropped" type: "ReLU" bottom: "x" top: "x" exclude { } }
    expect:
      layers:
        - [in, Input, [], {x: [2]}]
        - [kept, ReLU, [x], {x: [2]}]
    recorded: [caffe-1.0]

  - id: nets/filter/own-phase-field
    why: "A layer that says phase: TRAIN outside a rule stays in TEST."
    clauses: [NET-PHASE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "kept" type: "ReLU" bottom: "x" top: "x" phase: TRAIN }
    expect:
      layers:
        - [in, Input, [], {x: [2]}]
        - [kept, ReLU, [x], {x: [2]}]
    recorded: [caffe-1.0]

  - id: nets/filter/state-phase-is-replaced
    why: The requested phase wins over the file's state.
    clauses: [NET-PHASE]
    prototxt: |
      state { phase: TRAIN }
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "train" type: "ReLU" bottom: "x" top: "x" include { phase: TRAIN } }
      layer { name: "test" type: "ReLU" bottom: "x" top: "x" include { phase: TEST } }
      layer { name: "always" type: "ReLU" bottom: "x" top: "x" }
    expect:
      layers:
        - [in, Input, [], {x: [2]}]
        - [test, ReLU, [x], {x: [2]}]
        - [always, ReLU, [x], {x: [2]}]
    recorded: [caffe-1.0]

  - id: nets/filter/include-and-exclude
    why: Both kinds of rule on one layer are refused, though both would drop it.
    clauses: [NET-PHASE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "both" type: "ReLU" bottom: "x" top: "x" include { phase: TRAIN }
              exclude { phase: TEST } }
    expect: {rejected: a layer has both include and exclude}
    recorded: [caffe-1.0]

  - id: nets/filter/producer-is-dropped
    why: A reader that stays cannot use a producer that goes.
    clauses: [NET-PHASE, NET-ORDER]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" include { phase: TRAIN } }
      layer { name: "tanh" type: "TanH" bottom: "y" top: "z" }
    expect: {rejected: no layer makes y in TEST}
    recorded: [caffe-1.0]

  - id: nets/filter/no-stage-given
    why: With no stage, a rule that names one fails and one that forbids one holds.
    clauses: [NET-STAGE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "wants" type: "ReLU" bottom: "x" top: "x" include { stage: "val" } }
      layer { name: "forbids" type: "ReLU" bottom: "x" top: "x" include { not_stage: "val" } }
    expect:
      layers:
        - [in, Input, [], {x: [2]}]
        - [forbids, ReLU, [x], {x: [2]}]
    recorded: [caffe-1.0]

  - id: nets/filter/every-stage-is-needed
    why: A rule with two stages needs both.
    clauses: [NET-STAGE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "a" type: "ReLU" bottom: "x" top: "x" include { stage: "a" } }
      layer { name: "a_and_b" type: "ReLU" bottom: "x" top: "x" include { stage: "a" stage: "b" } }
      layer { name: "a_and_c" type: "ReLU" bottom: "x" top: "x" include { stage: "a" stage: "c" } }
    stages: [a, b]
    expect:
      layers:
        - [in, Input, [], {x: [2]}]
        - [a, ReLU, [x], {x: [2]}]
        - [a_and_b, ReLU, [x], {x: [2]}]
    recorded: [caffe-1.0]

  - id: nets/filter/any-not-stage-vetoes
    why: One forbidden stage of two is enough to fail a rule.
    clauses: [NET-STAGE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "vetoed" type: "ReLU" bottom: "x" top: "x"
              include { not_stage: "c" not_stage: "a" } }
      layer { name: "kept" type: "ReLU" bottom: "x" top: "x" include { not_stage: "c" } }
    stages: [a]
    expect:
      layers:
        - [in, Input, [], {x: [2]}]
        - [kept, ReLU, [x], {x: [2]}]
    recorded: [caffe-1.0]

  - id: nets/filter/conditions-combine
    why: Within a rule, the phase and the stage must both hold.
    clauses: [NET-STAGE, NET-PHASE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "wrong_phase" type: "ReLU" bottom: "x" top: "x"
              include { phase: TRAIN stage: "a" } }
      layer { name: "wrong_stage" type: "ReLU" bottom: "x" top: "x"
              include { phase: TEST stage: "b" } }
      layer { name: "half_excluded" type: "ReLU" bottom: "x" top: "x"
              exclude { phase: TEST stage: "b" } }
    stages: [a]
    expect:
      layers:
        - [in, Input, [], {x: [2]}]
        - [half_excluded, ReLU, [x], {x: [2]}]
    recorded: [caffe-1.0]

  - id: nets/filter/state-stages-are-kept
    why: Requested stages add to those in the file's state.
    clauses: [NET-STAGE]
    prototxt: |
      state { stage: "a" }
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "both" type: "ReLU" bottom: "x" top: "x" include { stage: "a" stage: "b" } }
    stages: [b]
    expect:
      layers:
        - [in, Input, [], {x: [2]}]
        - [both, ReLU, [x], {x: [2]}]
    recorded: [caffe-1.0]

  - id: nets/filter/level-bounds
    why: Both level bounds include their own value.
    clauses: [NET-STAGE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "min2" type: "ReLU" bottom: "x" top: "x" include { min_level: 2 } }
      layer { name: "min3" type: "ReLU" bottom: "x" top: "x" include { min_level: 3 } }
      layer { name: "max1" type: "ReLU" bottom: "x" top: "x" include { max_level: 1 } }
      layer { name: "max2" type: "ReLU" bottom: "x" top: "x" include { max_level: 2 } }
    level: 2
    expect:
      layers:
        - [in, Input, [], {x: [2]}]
        - [min2, ReLU, [x], {x: [2]}]
        - [max2, ReLU, [x], {x: [2]}]
    recorded: [caffe-1.0]

  - id: nets/filter/negative-level
    why: A bound that is left out is no bound, and not 0.
    clauses: [NET-STAGE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "unbounded" type: "ReLU" bottom: "x" top: "x" include { max_level: 5 } }
      layer { name: "min0" type: "ReLU" bottom: "x" top: "x" include { min_level: 0 } }
    level: -1
    expect:
      layers:
        - [in, Input, [], {x: [2]}]
        - [unbounded, ReLU, [x], {x: [2]}]
    recorded: [caffe-1.0]

  - id: nets/filter/state-level-is-replaced
    why: The requested level of 0 wins over the file's state.
    clauses: [NET-STAGE]
    prototxt: |
      state { level: 3 }
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "min1" type: "ReLU" bottom: "x" top: "x" include { min_level: 1 } }
    expect:
      layers:
        - [in, Input, [], {x: [2]}]
    recorded: [caffe-1.0]
