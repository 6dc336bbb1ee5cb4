import csv

import pytest

from caffe_conformance.formats.schema import dialects_with_field, message_class, table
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


def test_the_table_has_the_surveyed_facts(recordings):
    def surveyed(name, known):
        with (recordings.parent / "caffe" / name).open() as file:
            return sorted(tuple(row) for row in csv.reader(file, delimiter="\t") if row[0] in known)

    def label(field):
        if field.repeated:
            return "repeated packed" if field.packed else "repeated"
        return "required" if field.required else "optional"

    messages, enums = table()
    assert surveyed("fields.tsv", messages) == sorted(
        (name, f.name, str(f.number), label(f), f.type, f.default, ",".join(f.dialects))
        for name, fields in messages.items()
        for f in fields
    )
    assert surveyed("enums.tsv", enums) == sorted(
        (name, value.name, str(value.number), ",".join(value.dialects))
        for name, values in enums.items()
        for value in values
    )
