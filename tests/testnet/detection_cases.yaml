# Cases for the clauses on detectors. Every expectation here is derived from its clause.
# recorded_means.jsonl holds twenty runs of the fork's own solver, at 4817bf8b.

# Rows of `detections` are image, label, score and four corners. Rows of `truth` are image, label,
# instance, four corners, and 1 for difficult. `map` is for 11point, Integral and MaxIntegral.
means:
  three-versions:
    clause: DATA-AP-VERSIONS
    why: The marks are true, false, false, true, true, so precision falls to 1/3 and rises to 3/5.
    batches:
      - detections: [[0, 1, 0.9, 0, 0, 1, 1], [3, 1, 0.8, 0, 0, 1, 1], [3, 1, 0.7, 0, 0, 1, 1],
                     [1, 1, 0.6, 0, 0, 1, 1], [2, 1, 0.5, 0, 0, 1, 1]]
        truth: [[0, 1, 0, 0, 0, 1, 1, 0], [1, 1, 0, 0, 0, 1, 1, 0], [2, 1, 0, 0, 0, 1, 1, 0]]
    map: [0.7454545, 0.7, 0.7333333]
  seven-tenths-falls-short:
    clause: DATA-AP-VERSIONS
    why: Seven of ten objects are found, which reaches only the seven points from 0 to 0.6.
    batches:
      - &found {detections: [[0, 1, 0.9, 0, 0, 1, 1]], truth: [[0, 1, 0, 0, 0, 1, 1, 0]]}
      - *found
      - *found
      - *found
      - *found
      - *found
      - *found
      - &missed {detections: [[0, -1, -1, -1, -1, -1, -1]], truth: [[0, 1, 0, 0, 0, 1, 1, 0]]}
      - *missed
      - *missed
    map: [0.6363636, 0.7, 0.7]
  equal-scores-keep-their-order:
    clause: DATA-AP-POOL
    why: The false detection comes in the earlier batch, so it ranks first.
    batches:
      - {detections: [[0, 1, 0.9, 0, 0, 1, 1]], truth: [[-1, -1, -1, -1, -1, -1, -1, -1]]}
      - *found
    map: [0.5, 0.5, 0.5]
  a-match-to-a-difficult-object-is-dropped:
    clause: DATA-AP-POOL
    why: The best detection is neither true nor false, and its object is not counted.
    settings: "num_classes: 2 evaluate_difficult_gt: false"
    batches:
      - {detections: [[0, 1, 0.95, 0, 0, 1, 1]], truth: [[0, 1, 0, 0, 0, 1, 1, 1]]}
      - *found
    map: [1, 1, 1]
  a-class-without-objects-counts-as-0:
    clause: DATA-AP-POOL
    why: Class 1 is perfect, and class 2 is absent.
    settings: "num_classes: 3"
    batches: [*found]
    map: [0.5, 0.5, 0.5]
  no-detection-gives-no-mean:
    clause: DATA-AP-POOL
    why: The only row stands for no detection.
    batches: [*missed]
    map: [null, null, null]
  sizes-go-on-from-batch-to-batch:
    clause: DATA-AP-SIZES
    why: The added pixel lifts an overlap of 0.4 to 0.6 in 2 x 2 pixels, and not in 100 x 100.
    settings: "num_classes: 2 name_size_file: 'sizes.txt'"
    sizes: [[2, 2], [100, 100]]
    batches:
      - &narrow {detections: [[0, 1, 0.9, 0, 0, 0.4, 1]], truth: [[0, 1, 0, 0, 0, 1, 1, 0]]}
      - *narrow
    map: [0.5454545, 0.5, 0.5]
  an-image-without-a-row-uses-no-size:
    clause: DATA-AP-SIZES
    why: Image 1 is measured with the first line, because image 0 has no detection.
    settings: "num_classes: 2 name_size_file: 'sizes.txt'"
    sizes: [[2, 2], [100, 100]]
    batches: [{detections: [[1, 1, 0.9, 0, 0, 0.4, 1]], truth: [[1, 1, 0, 0, 0, 1, 1, 0]]}]
    map: [1, 1, 1]

# AnnotatedData on one batch. Each picture is grey, and is given as its rows of pixels. An object is
# a label, four corners, and 1 for difficult. `data` and `label` are the two tops.
tops:
  a-row-for-each-object:
    clause: DATA-ANNOTATED
    records:
      - {picture: [[1]], objects: [[2, 0, 0, 0.5, 1], [1, 0.25, 0, 1, 1, 1]]}
      - {picture: [[2]], objects: []}
      - {picture: [[3]], objects: [[1, 0, 0, 1, 1]]}
    data: [1, 2, 3]
    label: [[0, 2, 0, 0, 0, 0.5, 1, 0], [0, 1, 0, 0.25, 0, 1, 1, 1], [2, 1, 0, 0, 0, 1, 1, 0]]
  no-object-gives-a-row-of-minus-1:
    clause: DATA-ANNOTATED
    records: [{picture: [[1]], objects: []}]
    data: [1]
    label: [[-1, -1, -1, -1, -1, -1, -1, -1]]
  a-sampler-cuts-boxes-before-they-are-resized:
    clause: DATA-SAMPLER
    settings: "annotated_data_param { batch_sampler {} }"
    transform: "resize_param { height: 1 width: 4 resize_mode: FIT_LARGE_SIZE_AND_PAD }"
    records: [{picture: [[128, 128]], objects: [[1, 0, 0, 1.5, 1]]}]
    data: [0, 128, 128, 0]
    label: [[0, 1, 0, 0.25, 0, 0.75, 1, 0]]
  boxes-are-cut-to-the-picture:
    clause: DATA-BOXES
    records:
      - picture: [[1]]
        objects: [[1, -0.5, 0, 1.5, 0.5], [1, 1, 0, 2, 1], [1, 0.5, 0, 0.5, 1], [1, 0.75, 0, 0.25, 1]]
    data: [1]
    label: [[0, 1, 0, 0, 0, 1, 0.5, 0]]
  boxes-follow-the-crop:
    clause: DATA-BOXES
    transform: "crop_h: 1 crop_w: 2"
    records: &three
      - picture: [[1, 2, 3, 4]]
        objects: [[1, 0, 0, 0.25, 1], [2, 0, 0, 0.375, 1], [3, 0.5, 0, 1, 1]]
    data: [2, 3]
    label: [[0, 2, 0, 0, 0, 0.25, 1, 0], [0, 3, 0, 0.5, 0, 1, 1, 0]]
  the-centre-must-be-in-the-crop:
    clause: DATA-BOXES
    transform: "crop_h: 1 crop_w: 2 emit_constraint { emit_type: CENTER }"
    records: *three
    data: [2, 3]
    label: [[0, 3, 0, 0.5, 0, 1, 1, 0]]
  more-than-the-overlap-must-be-in-the-crop:
    clause: DATA-BOXES
    transform: "crop_h: 1 crop_w: 2 emit_constraint { emit_type: MIN_OVERLAP emit_overlap: 0.5 }"
    records: *three
    data: [2, 3]
    label: [[-1, -1, -1, -1, -1, -1, -1, -1]]
  warp-is-bilinear-and-precedes-the-mean:
    clause: DATA-RESIZE
    transform: "resize_param { height: 1 width: 4 } mean_value: 10"
    records: &wide [{picture: [[0, 100]], objects: [[1, 0.5, 0, 1, 1]]}]
    data: [-10, 15, 65, 90]
    label: [[0, 1, 0, 0.5, 0, 1, 1, 0]]
  an-odd-pixel-of-padding-goes-last:
    clause: DATA-RESIZE
    transform: "resize_param { height: 4 width: 2 resize_mode: FIT_LARGE_SIZE_AND_PAD pad_value: 7 }"
    records: *wide
    data: [7, 7, 0, 100, 7, 7, 7, 7]
    label: [[0, 1, 0, 0.5, 0.375, 1, 0.625, 0]]
  mirrored-padding-skips-the-edge:
    clause: DATA-RESIZE
    transform: "resize_param { height: 1 width: 4 resize_mode: FIT_LARGE_SIZE_AND_PAD
                               pad_mode: MIRRORED }"
    records: *wide
    data: [100, 0, 100, 0]
    label: [[0, 1, 0, 0.5, 0, 0.75, 1, 0]]
  the-small-side-fits:
    clause: DATA-RESIZE
    transform: "resize_param { height: 2 width: 2 resize_mode: FIT_SMALL_SIZE interp_mode: NEAREST }"
    records: *wide
    data: [0, 0, 100, 100, 0, 0, 100, 100]
    label: [[0, 1, 0, 0.5, 0, 1, 1, 0]]
  scales-give-boxes-another-unit:
    clause: DATA-RESIZE
    transform: "resize_param { height: 2 width: 2 resize_mode: FIT_SMALL_SIZE interp_mode: NEAREST
                               height_scale: 2 width_scale: 2 }"
    records: *wide
    data: [0, 0, 100, 100, 0, 0, 100, 100]
    label: [[0, 1, 0, 1, 0, 2, 1, 0]]
