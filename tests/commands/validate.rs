//! `setter validate`

use crate::validated_sum;

#[test]
fn an_input_is_validated_byte_for_byte() {
    let tree = validated_sum("");
    for (input, status) in [
        ("1 2\n", 0),
        ("1 2\r\n", 1),
        ("1 2", 1),
        ("\u{feff}1 2\n", 1),
        ("01 2\n", 1),
        ("", 1),
    ] {
        tree.write("in", input)
            .setter("validate p in")
            .exits(status);
    }
    tree.setter_with_stdin("validate p -", b"1 101\n")
        .exits(1)
        .says("line 1, column 3")
        .says("101");
    tree.setter("validate p missing").exits(2).says("missing");
}

#[test]
fn a_subtask_narrows_it() {
    let tree = validated_sum(
        "[[subtask]]\nname = \"small\"\npoints = 1\ntests = [\"sample/1\"]\nconstants = { MAX = 5 }",
    );
    tree.write("in", "6 6\n").setter("validate p in").exits(0);
    tree.setter("validate p in --subtask small").exits(1);
    tree.setter("validate p in --subtask smal")
        .exits(2)
        .says("did you mean `small`");
}
