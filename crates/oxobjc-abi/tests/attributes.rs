//! Reading and writing a property's attribute string.

use oxobjc_abi::attributes::{build, parse};

fn described(text: &str) -> Vec<String> {
    let string = |bytes| str::from_utf8(bytes).unwrap();
    (parse(text.as_bytes()).map(|it| format!("{} {}", string(it.name), string(it.value)))).collect()
}

#[test]
fn attributes_are_read_and_written_back() {
    for (text, expected) in [
        ("", &[][..]),
        ("T@\"Name\",C,V_n", &["T @\"Name\"", "C ", "V _n"]),
        ("TAi,Ggetter", &["T Ai", "G getter"]),
        ("T{Pair<int, char>=ic},N", &["T {Pair<int, char>=ic}", "N "]),
        ("N,T![16,16f]", &["N ", "T ![16,16f]"]),
        ("T,V_vector", &["T ", "V _vector"]),
        ("T{unclosed,N", &["T {unclosed", "N "]),
        ("\"long\"value,\"a,b\"", &["long value", "a,b "]),
        ("Squote\",G\"quote", &["S quote\"", "G \"quote"]),
    ] {
        assert_eq!(described(text), expected);
        assert_eq!(build(parse(text.as_bytes())), text.as_bytes());
    }
}

#[test]
fn stray_commas_and_an_unclosed_name_are_passed_over() {
    assert_eq!(described(",,R,,N,"), ["R ", "N "]);
    assert_eq!(described("R,\"name,N"), ["R "]);
}
