//! Results that the random records of `tests/layouts` do not reach.

use oxobjc_abi::Text;
use oxobjc_abi::encoding::ResultPlace::{self, *};

#[test]
fn results_have_their_places() {
    for (signature, place) in [
        (c"Vv16@0:8", Registers),
        (c"VD16@0:8", X87),
        (c"rOD", X87),
        (c"AD", X87),
        (c"rjD", X87Pair),
        (c"AjD", Memory),
        (c"Ajf", Memory),
        (c"A{Small}", Memory),
        (c"^D", Registers),
        (c"jt", Memory),
        (c"{Empty=}", Registers),
        (c"{Opaque}", Registers),
        (c"{?=[99999999999{?=}]D}", X87),
        (c"![32,32f]", Registers),
        (c"{?=![64,64d]}", Registers),
        (c"(?=![32,32f]![16,16f])", Registers),
        (c"(?=![32,32f]q)", Memory),
        (c"{?=![16,16f]![16,16f]}", Memory),
        (c"![128,128f]", Memory),
        (c"16@0:8", Registers),
        (c"{Malformed=D", Registers),
    ] {
        let text = Text::new(signature);
        assert_eq!(ResultPlace::of(text), place, "{text}");
        assert!(!ResultPlace::is_plainly_scalar(text) || place == Registers, "{text}");
        assert!(ResultPlace::if_maybe_x87(text).is_some() || !matches!(place, X87 | X87Pair));
    }
}
