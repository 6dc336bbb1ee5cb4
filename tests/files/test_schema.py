import subprocess

import pytest
from google.protobuf.descriptor_pb2 import DescriptorProto
from google.protobuf.descriptor_pool import DescriptorPool

from caffe_conformance.files.schema import dialects_with_field, message_class, schema_of
from caffe_conformance.spec.dialects import CAFFE_1_0, CAFFE_MASTER, DIALECTS, SSD


@pytest.mark.parametrize("dialect", DIALECTS.values(), ids=DIALECTS)
def test_defaults_reach_protobuf(dialect):
    layer = message_class("LayerParameter", dialect)()
    assert layer.lrn_param.beta == 0.75
    assert layer.convolution_param.weight_filler.type == "constant"
    assert layer.eltwise_param.operation == layer.eltwise_param.SUM


def test_dialects_give_one_number_to_different_fields():
    def field_41(dialect):
        return message_class("SolverParameter", dialect).DESCRIPTOR.fields_by_number[41].name

    assert (field_41(CAFFE_1_0), field_41(SSD)) == ("layer_wise_reduce", "eval_type")
    assert hasattr(message_class("PoolingParameter", CAFFE_MASTER)(), "round_mode")
    assert not hasattr(message_class("PoolingParameter", CAFFE_1_0)(), "round_mode")


def test_which_dialects_have_a_field():
    assert dialects_with_field("LayerParameter", "swish_param") == ("caffe-master", "intel")
    assert dialects_with_field("LayerParameter", "interp_param") == ()


_DUMP_DESCRIPTORS = """
import sys
from caffe.proto import caffe_pb2
sys.stdout.write(caffe_pb2.DESCRIPTOR.serialized_pb.hex())
"""


def test_the_1_0_schema_equals_the_descriptors_of_real_caffe(caffe_python):
    dumped = subprocess.check_output([caffe_python, "-c", _DUMP_DESCRIPTORS], text=True)
    pool = DescriptorPool()
    pool.AddSerializedFile(bytes.fromhex(dumped))

    def facts(descriptor):
        declared = DescriptorProto()
        descriptor.CopyToProto(declared)
        return {
            (each.name, each.number, each.label, each.type, each.type_name, each.options.packed): (
                repr(field.default_value),
                field.enum_type and {value.name: value.number for value in field.enum_type.values},
            )
            for each, field in zip(declared.field, descriptor.fields, strict=True)
        }

    names = schema_of(CAFFE_1_0).messages
    assert len(names) > 50
    for name in names:
        real = pool.FindMessageTypeByName(f"caffe.{name}")
        assert facts(message_class(name, CAFFE_1_0).DESCRIPTOR) == facts(real), name
