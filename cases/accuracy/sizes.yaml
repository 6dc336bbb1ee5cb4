# yaml-language-server: $schema=../schema.json
# Sizes on either side of the widths of vectors, tiles and blocks.
# With `diagonal`, each class in turn is the best, so a position that is skipped changes the answer.
format: 1
suite: accuracy
tags: [sizes]
cases:
  - id: accuracy/sizes/classes-3
    why: One class short of a 128-bit vector, where padding with zeros would beat these negative
      scores.
    clauses: [ACC-TOPK, ACC-ORDER]
    scores: {shape: [3, 3], ramp: [-2, -1], diagonal: -1}
    labels: {shape: [3], fill: 0}
    expect: {accuracy: 1/3}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/classes-4
    why: Exactly a 128-bit vector of classes, so a tail loop must do nothing and every lane must
      count.
    clauses: [ACC-TOPK, ACC-ORDER]
    scores: {shape: [4, 4], ramp: [-2, -1], diagonal: -1}
    labels: {shape: [4], fill: 0}
    expect: {accuracy: 1/4}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/classes-5
    why: One class more than a 128-bit vector, so the only rival is once alone in the tail.
    clauses: [ACC-TOPK, ACC-ORDER]
    scores: {shape: [5, 5], ramp: [-2, -1], diagonal: -1}
    labels: {shape: [5], fill: 0}
    expect: {accuracy: 1/5}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/classes-7
    why: One class short of a 256-bit vector, where padding with zeros would beat these negative
      scores.
    clauses: [ACC-TOPK, ACC-ORDER]
    scores: {shape: [7, 7], ramp: [-2, -1], diagonal: -1}
    labels: {shape: [7], fill: 0}
    expect: {accuracy: 1/7}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/classes-8
    why: Exactly a 256-bit vector of classes, so a tail loop must do nothing and every lane must
      count.
    clauses: [ACC-TOPK, ACC-ORDER]
    scores: {shape: [8, 8], ramp: [-2, -1], diagonal: -1}
    labels: {shape: [8], fill: 0}
    expect: {accuracy: 1/8}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/classes-9
    why: One class more than a 256-bit vector, so the only rival is once alone in the tail.
    clauses: [ACC-TOPK, ACC-ORDER]
    scores: {shape: [9, 9], ramp: [-2, -1], diagonal: -1}
    labels: {shape: [9], fill: 0}
    expect: {accuracy: 1/9}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/classes-15
    why: One class short of a 512-bit vector, where padding with zeros would beat these negative
      scores.
    clauses: [ACC-TOPK, ACC-ORDER]
    scores: {shape: [15, 15], ramp: [-2, -1], diagonal: -1}
    labels: {shape: [15], fill: 0}
    expect: {accuracy: 1/15}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/classes-16
    why: Exactly a 512-bit vector of classes, so a tail loop must do nothing and every lane must
      count.
    clauses: [ACC-TOPK, ACC-ORDER]
    scores: {shape: [16, 16], ramp: [-2, -1], diagonal: -1}
    labels: {shape: [16], fill: 0}
    expect: {accuracy: 1/16}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/classes-17
    why: One class more than a 512-bit vector, so the only rival is once alone in the tail.
    clauses: [ACC-TOPK, ACC-ORDER]
    scores: {shape: [17, 17], ramp: [-2, -1], diagonal: -1}
    labels: {shape: [17], fill: 0}
    expect: {accuracy: 1/17}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/classes-31
    why: One class short of a GPU warp, where padding with zeros would beat these negative scores.
    clauses: [ACC-TOPK, ACC-ORDER]
    scores: {shape: [31, 31], ramp: [-2, -1], diagonal: -1}
    labels: {shape: [31], fill: 0}
    expect: {accuracy: 1/31}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/classes-32
    why: Exactly a GPU warp of classes, so a tail loop must do nothing and every lane must count.
    clauses: [ACC-TOPK, ACC-ORDER]
    scores: {shape: [32, 32], ramp: [-2, -1], diagonal: -1}
    labels: {shape: [32], fill: 0}
    expect: {accuracy: 1/32}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/classes-33
    why: One class more than a GPU warp, so the only rival is once alone in the tail.
    clauses: [ACC-TOPK, ACC-ORDER]
    scores: {shape: [33, 33], ramp: [-2, -1], diagonal: -1}
    labels: {shape: [33], fill: 0}
    expect: {accuracy: 1/33}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/classes-63
    why: One class short of four 512-bit vectors, where padding with zeros would beat these negative
      scores.
    clauses: [ACC-TOPK, ACC-ORDER]
    scores: {shape: [63, 63], ramp: [-2, -1], diagonal: -1}
    labels: {shape: [63], fill: 0}
    expect: {accuracy: 1/63}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/classes-64
    why: Exactly four 512-bit vectors of classes, so a tail loop must do nothing and every lane must
      count.
    clauses: [ACC-TOPK, ACC-ORDER]
    scores: {shape: [64, 64], ramp: [-2, -1], diagonal: -1}
    labels: {shape: [64], fill: 0}
    expect: {accuracy: 1/64}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/classes-65
    why: One class more than four 512-bit vectors, so the only rival is once alone in the tail.
    clauses: [ACC-TOPK, ACC-ORDER]
    scores: {shape: [65, 65], ramp: [-2, -1], diagonal: -1}
    labels: {shape: [65], fill: 0}
    expect: {accuracy: 1/65}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/winners-13
    why: An unrolled loop leaves several classes over, and each in turn must be able to win.
    clauses: [ACC-TOPK, ACC-ORDER]
    scores: {shape: [13, 13], uniform: [-3, -2], seed: 13, diagonal: -1}
    labels: {shape: [13], ramp: [0, 1]}
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/winners-47
    why: Each of 47 classes wins once, so the index must be recovered from every lane and the tail.
    clauses: [ACC-TOPK, ACC-ORDER]
    scores: {shape: [47, 47], uniform: [-3, -2], seed: 47, diagonal: -1}
    labels: {shape: [47], ramp: [0, 1]}
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/winners-129
    why: A winner past 128 classes must add its block's offset to its index.
    clauses: [ACC-TOPK, ACC-ORDER]
    scores: {shape: [129, 129], uniform: [-3, -2], seed: 129, diagonal: -1}
    labels: {shape: [129], ramp: [0, 1]}
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/winners-257
    why: A winning index kept in eight bits fails on the last of 257 classes.
    clauses: [ACC-TOPK, ACC-ORDER]
    scores: {shape: [257, 257], uniform: [-3, -2], seed: 257, diagonal: -1}
    labels: {shape: [257], ramp: [0, 1]}
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/tail-counts-once
    why: A last vector that overlaps the one before must not count its rival twice.
    clauses: [ACC-TOPK]
    scores: {shape: [19, 19], ramp: [-2, -1], diagonal: -1}
    labels: {shape: [19], fill: 0}
    top_k: 2
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/rivals-in-different-blocks
    why: Rivals from distant parts of a row add up, though no one part has top_k of them.
    clauses: [ACC-TOPK]
    scores: {shape: [2, 300], fill: 0, set: {0 1: 2, 0 150: 1, 0 299: 2, 1 1: 2, 1 150: 1}}
    labels: [150, 150]
    top_k: 2
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/best-all-in-one-lane
    why: Keeping one best for each lane loses second and third place when all share a lane.
    clauses: [ACC-TOPK]
    scores: {shape: [1, 200], fill: 0, set: {0 2: 3, 0 66: 2, 0 130: 1}}
    labels: [130]
    top_k: 3
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/next-row-is-higher
    why: A vector that reads past the end of a row meets the higher scores of the next.
    clauses: [ACC-TOPK]
    scores: {shape: [6, 11], ramp: [0, 1]}
    labels: {shape: [6], fill: 10}
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/samples-7
    why: Seven samples do not fill one group of eight.
    clauses: [ACC-RATIO]
    scores: {shape: [7, 3], cycle: [1, 3, 2]}
    labels: {shape: [7], fill: 1, set: {1: 0}}
    expect: {accuracy: 6/7}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/samples-17
    why: The seventeenth sample is left over from groups of 4, 8 or 16.
    clauses: [ACC-RATIO]
    scores: {shape: [17, 3], cycle: [1, 3, 2]}
    labels: {shape: [17], fill: 1, set: {1: 0}}
    expect: {accuracy: 16/17}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/samples-65
    why: The sample after a block of 64 counts, and weighs no more than the others.
    clauses: [ACC-RATIO]
    scores: {shape: [65, 3], cycle: [1, 3, 2]}
    labels: {shape: [65], fill: 1, set: {1: 0}}
    expect: {accuracy: 64/65}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/samples-257
    why: One sample is left over after 256, a common size for a chunk.
    clauses: [ACC-RATIO]
    scores: {shape: [257, 3], cycle: [1, 3, 2]}
    labels: {shape: [257], fill: 1, set: {1: 0}}
    expect: {accuracy: 256/257}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/samples-1025
    why: One sample is left over after a block of 1,024 threads.
    clauses: [ACC-RATIO]
    scores: {shape: [1025, 3], cycle: [1, 3, 2]}
    labels: {shape: [1025], fill: 1, set: {1: 0}}
    expect: {accuracy: 1024/1025}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/samples-4099
    why: "4,099 is prime, so no number of threads divides the batch evenly."
    clauses: [ACC-RATIO]
    scores: {shape: [4099, 3], cycle: [1, 3, 2]}
    labels: {shape: [4099], fill: 1, set: {1: 0}}
    expect: {accuracy: 4098/4099}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/pixels-7
    why: Pixels taken eight at a time must cope with an image of seven.
    clauses: [ACC-LAYOUT, ACC-RATIO]
    scores: {shape: [2, 3, 1, 7], cycle: [1, 3, 2, 3, 1, 2], each: 7}
    labels: {shape: [2, 7], cycle: [1, 0], each: 7, set: {0 1: 2}}
    expect: {accuracy: 13/14}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/pixels-17
    why: The pixel left over after 16 ends each image, not only the batch.
    clauses: [ACC-LAYOUT, ACC-RATIO]
    scores: {shape: [2, 3, 1, 17], cycle: [1, 3, 2, 3, 1, 2], each: 17}
    labels: {shape: [2, 17], cycle: [1, 0], each: 17, set: {0 1: 2}}
    expect: {accuracy: 33/34}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/pixels-67
    why: Three pixels are left over after a tile of 64.
    clauses: [ACC-LAYOUT, ACC-RATIO]
    scores: {shape: [2, 3, 1, 67], cycle: [1, 3, 2, 3, 1, 2], each: 67}
    labels: {shape: [2, 67], cycle: [1, 0], each: 67, set: {0 1: 2}}
    expect: {accuracy: 133/134}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/pixels-1031
    why: A plane longer than a tile of 1,024 keeps its full stride between classes.
    clauses: [ACC-LAYOUT, ACC-RATIO]
    scores: {shape: [2, 3, 1, 1031], cycle: [1, 3, 2, 3, 1, 2], each: 1031}
    labels: {shape: [2, 1031], cycle: [1, 0], each: 1031, set: {0 1: 2}}
    expect: {accuracy: 2061/2062}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/ignored-in-the-tail
    why: The samples left over after whole vectors are tested for ignore_label too.
    clauses: [ACC-IGNORE]
    scores: {shape: [19, 2], cycle: [1, 2]}
    labels: {shape: [19], fill: 1, set: {2: 0, 5: -1, 18: -1}}
    ignore_label: -1
    expect: {accuracy: 16/17}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/chunks-weigh-by-count
    why: Chunks that count different numbers of samples cannot be averaged.
    clauses: [ACC-IGNORE, ACC-RATIO]
    scores: {shape: [3000, 3], uniform: [-1, 1], seed: 70}
    labels: {shape: [3000], cycle: [0, 255, 1, 2, 255], each: 700}
    ignore_label: 255
    expect: {accuracy: 685/2100}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/1000-classes-top-1
    why: An ImageNet-sized row, won by its first, middle and last classes in turn.
    clauses: [ACC-TOPK]
    scores:
      shape: [4, 1000]
      uniform: [-1, 1]
      seed: 71
      set: {0 0: 2, 1 512: 2, 2 999: 2, 3 999: 2}
    labels: [0, 512, 999, 998]
    expect: {accuracy: 3/4}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/1000-classes-top-5
    why: The ImageNet measure, with labels in first, fifth, sixth and last place.
    clauses: [ACC-TOPK]
    scores: {shape: [5, 1000], ramp: [-1, 0.001]}
    labels: [999, 995, 995, 994, 0]
    top_k: 5
    expect: {accuracy: 3/5}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/1000-classes-per-class
    why: A small batch leaves nearly all of 1,000 classes empty.
    clauses: [ACC-PER-CLASS]
    scores: {shape: [3, 1000], uniform: [-1, 1], seed: 72, set: {0 999: 2, 1 300: 2}}
    labels: [999, 300, 300]
    per_class: true
    expect: {accuracy: 2/3, per_class: {shape: [1000], fill: 0, set: {300: 1/2, 999: 1}}}
    recorded: [caffe-1.0]

  - id: accuracy/sizes/1000-classes-shuffled
    why: Unordered long rows leave a partial selection no lucky arrangement.
    clauses: [ACC-TOPK]
    scores: {shape: [64, 1000], uniform: [-1, 1], seed: 73}
    labels: {shape: [64], integers: [0, 999], seed: 74}
    top_k: 400
    expect: {accuracy: 26/64}
    recorded: [caffe-1.0]
