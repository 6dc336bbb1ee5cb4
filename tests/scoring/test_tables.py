"""Which columns of a table are classes, and which rows of two tables belong together."""

import numpy as np
import pytest

from caffe_conformance import InputError

ROWS = 200
RANDOM = np.random.RandomState(0)
LABELS = RANDOM.randint(0, 3, ROWS)
LOGITS = RANDOM.uniform(-4, 2, (ROWS, 3)) + 7 * np.eye(3)[LABELS]
PROBABILITIES = np.exp(LOGITS) / np.exp(LOGITS).sum(axis=1, keepdims=True)
IN_ORDER, SHUFFLED = np.arange(ROWS), RANDOM.permutation(ROWS)
SHARES = RANDOM.uniform(0, 1, ROWS)


@pytest.fixture
def write(tmp_path):
    def table(name, header, *columns, order=IN_ORDER):
        rows = np.column_stack([np.asarray(each).astype(str) for each in columns])[order]
        (tmp_path / name).write_text("\n".join([header, *map(",".join, rows)]).lstrip("\n"))
        return tmp_path / name

    return table


def named(form):
    return [form.format(row) for row in range(ROWS)]


def hits(document):
    return document["results"][0]["hits"]


@pytest.mark.parametrize(
    ("header", "columns", "message"),
    [
        ("a,b,c,latency_ms", (LOGITS, SHARES - 0.5), "column 4 .* may or may not"),
        ("a,b,c,other", (PROBABILITIES, SHARES + 15), "column 4 .* add up to 1,"),
        ("other,a,b,c", (SHARES / 50, PROBABILITIES), "column 1 .* add up to 1,"),
        ("a,b,c,d,e", (PROBABILITIES.round(2), SHARES, SHARES**2), "column 4 .* add up to 1,"),
        ("", (100 * PROBABILITIES, 9 * SHARES), "column 4 .* add up to 100"),
        ("", (LOGITS, SHARES + 15), "column 4 lies above"),
        ("", (LOGITS, SHARES + 15, SHARES + 15.5), "column 4 lies above"),
        ("a,b,c,other", (LOGITS, 9 * SHARES), "column 4 .* never negative"),
        ("", (SHUFFLED, LOGITS), "column 1 numbers the rows"),
        ("", (SHUFFLED, (20 * LOGITS).astype(int)), "column 1 numbers the rows"),
        ("", (7 * SHUFFLED, LOGITS), "column 1 holds only whole numbers"),
        ("p_a,p_b,p_c,other", (LOGITS, SHARES - 0.5), "column 4 .* not headed like"),
    ],
    ids=range(12),
)
def test_a_column_unlike_the_classes_is_refused(write, score, header, columns, message):
    with pytest.raises(InputError, match=message):
        score(write("scores.csv", header, *columns), LABELS)


@pytest.mark.parametrize("header", ["", "cat,dog,bird"])
@pytest.mark.parametrize(
    "scores",
    [LOGITS, PROBABILITIES.round(2), np.log(PROBABILITIES), 1 / (1 + np.exp(-LOGITS))],
    ids=["logits", "rounded", "logarithms", "sigmoids"],
)
def test_ordinary_scores_are_read_even_when_sorted_by_class(write, score, header, scores):
    order = np.argsort(LABELS)
    assert hits(score(write("scores.csv", header, scores, order=order), LABELS[order])) == ROWS


@pytest.mark.parametrize("header", ["p0,p1,p2,p3", "score_a,score_b,score_c,score_loss"])
def test_headings_that_mark_every_class_are_believed(write, score, header):
    document = score(write("scores.csv", header, LOGITS, SHARES + 15), np.full(ROWS, 3))
    assert (hits(document), document["class_columns"]) == (ROWS, header.split(","))


def test_the_output_names_the_classes_and_the_key(write, score):
    scores = write("scores.csv", "file,cat,dog,bird,predicted", named("{}.png"), LOGITS, LABELS)
    labels = write("labels.csv", "", named("{}.png"), LABELS)
    assert "classes: cat, dog, bird\nrows joined on: file\n" in score(scores, labels, as_json=False)


@pytest.mark.parametrize(
    ("heading", "ours", "header", "theirs"),
    [
        ("file", "{}.jpg", "", "{}.jpg"),
        ("file", "val\\im{}.jpg", "id,label", "im{}"),
        ("file", "/data/v{}/0.jpg", "", "v{}/0.jpg"),
        ("file", "{:04}.jpg", "id,label", "{}"),
        ("", "{}", ",label", "{}"),
        ("Unnamed: 0", "{}", ",0", "{}"),
        ("id", "7{}", "", "7{}"),
        ("id", "{}.0", "", "{}"),
    ],
)
@pytest.mark.parametrize("orders", [(IN_ORDER, SHUFFLED), (SHUFFLED, IN_ORDER)], ids=range(2))
def test_rows_are_joined_on_their_keys(write, score, heading, ours, header, theirs, orders):
    scores = write("scores.csv", f"{heading},a,b,c", named(ours), LOGITS, order=orders[0])
    labels = write("labels.csv", header, named(theirs), LABELS, order=orders[1])
    assert hits(score(scores, labels)) == ROWS


@pytest.mark.parametrize(
    ("theirs", "message"),
    [
        ([*named("{}.jpg")[:-1], "199.png"], r"scores.csv:201: `199.jpg` \(file\) has no row in"),
        (named("other{}.jpg"), r"scores.csv:2: `0.jpg` \(file\) has no row in"),
        ([*named("{}.jpg"), "more.jpg"], r"labels.csv:202: `more.jpg` \(name\) has no row in"),
        ([*named("{}.jpg"), "7.jpg"], r"labels.csv:9: `7.jpg` \(name\) names several rows"),
    ],
    ids=range(4),
)
def test_a_key_without_its_partner_is_named_though_the_indices_agree(write, score, theirs, message):
    scores = write("scores.csv", ",file,a,b,c", IN_ORDER, named("{}.jpg"), LOGITS)
    rows = np.arange(len(theirs))
    with pytest.raises(InputError, match=message):
        score(scores, write("labels.csv", ",name,label", rows, theirs, rows % 3, order=rows))


@pytest.mark.parametrize(
    "theirs", [IN_ORDER + 1, 3 * IN_ORDER, sorted(named("{}.jpg"))], ids=range(3)
)
def test_an_index_that_only_counts_the_rows_is_no_key(write, score, theirs):
    scores = write("scores.csv", ",a,b,c", IN_ORDER, LOGITS)
    document = score(scores, write("labels.csv", ",label", theirs, LABELS))
    assert (hits(document), document["joined_on"]) == (ROWS, None)


def test_an_id_that_is_missing_from_labels_without_a_header(write, score):
    scores = write("scores.csv", "id,a,b,c", IN_ORDER + (IN_ORDER > 50), LOGITS)
    with pytest.raises(InputError, match=r"`200` \(id\) has no row in"):
        score(scores, write("labels.csv", "", IN_ORDER, LABELS))


def test_the_names_of_classes_are_no_key(write, score):
    scores = write("scores.csv", "", np.array(["cat", "dog", "bird"])[LABELS], LOGITS)
    assert hits(score(scores, write("labels.csv", "", named("{}.jpg"), LABELS))) == ROWS


def test_a_shuffled_index_needs_one_in_the_other_file(write, score):
    with pytest.raises(InputError, match="the index in column 1 is shuffled"):
        score(write("scores.csv", ",a,b,c", IN_ORDER, LOGITS, order=SHUFFLED), LABELS)


def test_a_bad_label_keeps_its_line_through_the_join(write, score):
    scores = write("scores.csv", "", named("{}.jpg"), LOGITS, order=SHUFFLED)
    labels = write("labels.csv", "", named("{}.jpg"), np.where(IN_ORDER == 4, 9, LABELS))
    with pytest.raises(InputError, match=r"labels.csv:5: "):
        score(scores, labels)
