# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: nets
tags: [extension, refinedet]
cases:
  - id: nets/refinedet/five-bottoms
    why: The layer takes five bottoms.
    clauses: [NET-REFINEDET]
    dialects: [caffe-1.0+refinedet]
    prototxt: |
      layer { name: "in_odm_loc" type: "Input" top: "odm_loc" input_param { shape { dim: [1, 48]
              } } }
      layer { name: "in_odm_conf" type: "Input" top: "odm_conf" input_param { shape { dim: [1,
              48] } } }
      layer { name: "in_priors" type: "Input" top: "priors" input_param { shape { dim: [1, 2,
              48] } } }
      layer { name: "in_arm_conf" type: "Input" top: "arm_conf" input_param { shape { dim: [1,
              24] } } }
      layer { name: "in_arm_loc" type: "Input" top: "arm_loc" input_param { shape { dim: [1, 48]
              } } }
      layer { name: "l0" type: "DetectionOutput" bottom: "odm_loc" bottom: "odm_conf"
              bottom: "priors" bottom: "arm_conf" bottom: "arm_loc" top: "b0"
              detection_output_param { num_classes: 4 background_label_id: 0 nms_param {
              nms_threshold: 0.45 top_k: 6 } code_type: CORNER keep_top_k: 500
              confidence_threshold: 0.01 objectness_score: 0.3 } }
    expect:
      layers:
        - [in_odm_loc, Input, [], {odm_loc: [1, 48]}]
        - [in_odm_conf, Input, [], {odm_conf: [1, 48]}]
        - [in_priors, Input, [], {priors: [1, 2, 48]}]
        - [in_arm_conf, Input, [], {arm_conf: [1, 24]}]
        - [in_arm_loc, Input, [], {arm_loc: [1, 48]}]
        - [l0, DetectionOutput, [odm_loc, odm_conf, priors, arm_conf, arm_loc], {b0: [
              1, 1, 1, 7]}]
    recorded: [caffe-1.0+refinedet]

  - id: nets/refinedet/wrong-confidences
    why: The confidences must match the priors, as in SSD.
    clauses: [NET-REFINEDET]
    dialects: [caffe-1.0+refinedet]
    prototxt: |
      layer { name: "in_odm_loc" type: "Input" top: "odm_loc" input_param { shape { dim: [2, 60]
              } } }
      layer { name: "in_odm_conf" type: "Input" top: "odm_conf" input_param { shape { dim: [2,
              60] } } }
      layer { name: "in_priors" type: "Input" top: "priors" input_param { shape { dim: [1, 2,
              60] } } }
      layer { name: "in_arm_conf" type: "Input" top: "arm_conf" input_param { shape { dim: [2,
              30] } } }
      layer { name: "in_arm_loc" type: "Input" top: "arm_loc" input_param { shape { dim: [2, 60]
              } } }
      layer { name: "l0" type: "DetectionOutput" bottom: "odm_loc" bottom: "odm_conf"
              bottom: "priors" bottom: "arm_conf" bottom: "arm_loc" top: "b0"
              detection_output_param { num_classes: 5 background_label_id: 0 nms_param {
              nms_threshold: 0.45 top_k: 1000 } code_type: CENTER_SIZE keep_top_k: 500
              confidence_threshold: 0.01 objectness_score: 0.01 } }
    expect:
      rejected: 'Check failed: num_priors_ * num_classes_ == bottom[1]->channels() (75
        vs. 60) Number of priors must match number of confidence predictions.'
    recorded: [caffe-1.0+refinedet]
