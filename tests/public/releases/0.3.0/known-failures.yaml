format: 1
known_failures:
- case: accuracy/stored/tie
  backend: numpy-argmax
  dialect: caffe-1.0
  outcome: fail
  reason: 'fail: accuracy is 0, where Caffe gives 1'
