"""F1xx: the file cannot be read as Caffe reads it."""

from caffe_conformance.spec.findings.finding import Code, Severity

SYNTAX = Code(
    "F101",
    "syntax",
    Severity.ERROR,
    "The text is not in protobuf's text format.",
    "A prototxt is a list of fields, each `name: value` or `name { ... }`. Text goes in straight "
    "quotes and ends on its line, a list is `name: [1, 2]`, and a comment starts with `#`. Where a "
    "fault leaves the rest of the file in doubt, checking stops there and no layers are shown.",
)
UNBALANCED_BRACES = Code(
    "F102",
    "unbalanced-braces",
    Severity.ERROR,
    "A block is never closed, or is closed too early.",
    "Caffe notices only later, and blames an innocent line: it says that LayerParameter has no "
    'field named "layer", or that it expected an identifier. The finding points at the block that '
    "is open. A file that ends inside a block may have been cut short by a download.",
)
UNKNOWN_FIELD = Code(
    "F103",
    "unknown-field",
    Severity.ERROR,
    "No known dialect has this field in this place.",
    "Caffe refuses a prototxt with any field that its build does not define. The field is "
    "misspelt, is in the wrong block, or was added by a fork: many published models came with "
    "their own Caffe. Checking goes on, and shapes that may depend on the field are unknown.",
)
OTHER_DIALECT = Code(
    "F104",
    "other-dialect",
    Severity.ERROR,
    "The field or value belongs to another dialect of Caffe.",
    "The file was written for a different Caffe from the one that it is checked against. "
    "The advice names the `--dialect` that has the field, and `--dialect auto` finds it too. Most "
    "fields of NVIDIA's and Intel's forks are known by name only, so no dialect accepts them.",
)
BAD_VALUE = Code(
    "F105",
    "bad-value",
    Severity.ERROR,
    "The value does not suit the field.",
    'Text needs quotes (`type: "ReLU"`), and a choice must not have them (`pool: MAX`). A whole '
    "number has no decimal point or exponent, so `1e4` is refused, and sizes cannot be negative. "
    "A leading zero makes a whole number octal.",
)
REPEATED_FIELD = Code(
    "F106",
    "repeated-field",
    Severity.ERROR,
    "A field that takes one value is given twice.",
    "The second does not override the first: Caffe refuses the file. This often follows from "
    "pasting two nets together, or from giving Pooling a `kernel_size` for each axis, which only "
    "Convolution allows. Use `kernel_h` and `kernel_w` there.",
)
MISSING_FIELD = Code(
    "F107",
    "missing-field",
    Severity.ERROR,
    "A block lacks a field that it requires.",
    "Few blocks have required fields. In caffe-master, `clip_param` needs both `min` and `max`.",
)
BAD_ESCAPE = Code(
    "F108",
    "bad-escape",
    Severity.ERROR,
    "A backslash in a string starts no known escape.",
    "Strings take C's escapes, so a Windows path needs forward slashes or doubled backslashes. "
    "Mend every backslash: Caffe silently reads `\\t` in `data\\train` as a tab.",
)
BYTE_ORDER_MARK = Code(
    "F109",
    "byte-order-mark",
    Severity.ERROR,
    "The file has a byte-order mark.",
    "Some Windows editors start a UTF-8 file with three invisible bytes. Caffe's parser does not "
    "skip them, and fails at 1:1 with `Interpreting non ascii codepoint 239`. Save the file as "
    "UTF-8 without a BOM. Windows line endings are fine.",
)
SMART_QUOTES = Code(
    "F110",
    "smart-quotes",
    Severity.ERROR,
    "A string is in curly quotes.",
    "Word processors, chat programs and blogs turn straight quotes into curly ones, which Caffe "
    "does not take as quotes. Only the first is reported, and the rest of the net is checked as "
    "if all were straight.",
)
INVISIBLE_CHARACTER = Code(
    "F111",
    "invisible-character",
    Severity.ERROR,
    "The text has a character that looks like a space, or like nothing.",
    "Text copied from a web page is often indented with no-break spaces. Outside strings and "
    "comments, Caffe takes only ASCII spaces, tabs and line ends. Only the first of each such "
    "character is reported, and the rest of the net is checked as if all were spaces.",
)
WRONG_KIND_OF_FILE = Code(
    "F112",
    "not-a-prototxt",
    Severity.ERROR,
    "The file is something other than a prototxt.",
    "Saving a link to a repository's file often saves the web page around it, or a Git LFS "
    "pointer. An editor may save rich text or UTF-16. Caffe reports each as a syntax error on "
    "the first line.",
)
MIXED_FORMS = Code(
    "F113",
    "mixed-layer-forms",
    Severity.ERROR,
    "The net has both `layer` and `layers` blocks.",
    '`layers { type: RELU }` is the old form and `layer { type: "ReLU" }` the current one. Caffe '
    "upgrades a net that is all in the old form, and refuses a mixture. Caffe's "
    "`upgrade_net_proto_text` converts an old file, to which new layers can then be added.",
)
BAD_V0_NET = Code(
    "F114",
    "bad-v0-net",
    Severity.ERROR,
    "A net in the oldest form cannot be upgraded.",
    "In the V0 form, each `layers` block holds a `layer` block with a lower-case type such as "
    '"conv". The upgrade knows 24 types, needs every bottom to exist, and can fold a "padding" '
    'layer only into a "conv" or "pool" layer with one bottom.',
)
IGNORED_FIELD = Code(
    "F115",
    "dropped-by-upgrade",
    Severity.WARNING,
    "Caffe drops this setting when it upgrades the net.",
    "Caffe rewrites older forms of net before it sets one up, and loses what does not fit: a V0 "
    "setting on a type that has no use for it, `input_dim` beside `input_shape`, and shapes or "
    "sizes beyond those that the inputs need. The net loads without them.",
)
INPUT_SHAPE_MISSING = Code(
    "F116",
    "input-shape-missing",
    Severity.ERROR,
    "A net-level `input` has too few sizes.",
    "Each `input` takes exactly four `input_dim` values, or one `input_shape`. With fewer, Caffe "
    "reads past the end of the list, and crashes or makes up a size. Use `input_shape`, or an "
    "Input layer, for a blob that does not have four axes.",
)
OLD_FORM = Code(
    "F117",
    "old-form",
    Severity.NOTE,
    "The net is written in an older form, which is a hazard for a port.",
    "Caffe upgrades `layers` blocks and net-level `input` fields as it reads them, so the net "
    "loads. Tools that read Caffe's files for other runtimes often take only the current form. "
    "Caffe's `upgrade_net_proto_text` and `upgrade_net_proto_binary` rewrite both files.",
)
NO_LAYERS = Code(
    "F118",
    "no-layers",
    Severity.WARNING,
    "The file has no layers.",
    "An empty file is a valid prototxt, so Caffe says nothing of a failed export or download.",
)
COMMENT_HIDES_LINES = Code(
    "F119",
    "comment-hides-lines",
    Severity.WARNING,
    "A comment runs on over lines that end in a lone carriage return.",
    "For Caffe, only a line feed ends a comment. In a file with classic Mac line ends, the first "
    "`#` hides all that follows, while an editor shows it as ordinary lines.",
)
MANGLED_PATH = Code(
    "F120",
    "mangled-path",
    Severity.WARNING,
    "A backslash in a path turns into a control code.",
    "In `data\\train`, Caffe takes `\\t` for a tab. The file parses, and Caffe later fails to open "
    "a path that looks right. Forward slashes work on Windows too.",
)
FIELD_LEFT_OUT = Code(
    "F121",
    "field-left-out",
    Severity.WARNING,
    "The net runs without a field that stock Caffe refuses.",
    "A field that only picks an implementation, such as Intel's `engine`, or that concerns only "
    "training, such as a fork's addition to a filler, does not stop the commands that run a net. "
    "A net with TI's `quantize: true` runs as its floating-point model. `check` reports these "
    "fields as errors, because it says what Caffe would do with the file.",
)
