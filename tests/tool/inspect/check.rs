//! `oxobjc check`.

use super::*;

#[test]
fn findings_fail_until_each_is_accepted() {
    let sandbox = darwin_application();
    let check = |accepted: &str| {
        sandbox.write("accepted", accepted);
        let outcome = sandbox.oxobjc("check Demo.app --accept accepted").outcome();
        (outcome.status.code().unwrap(), outcome.stdout + &outcome.stderr)
    };
    let (status, output) = check("");
    assert!(status == 1 && output.contains("3 findings, 0 accepted"), "{output}");
    assert!(!output.contains("area"), "{output}");

    let pasted = Vec::from_iter(output.lines().filter(|line| line.contains('#')));
    assert_eq!(check(&pasted.join("\r\n")).0, 0);
    assert_eq!(check(&pasted[1..].join("\n")).0, 1);
    assert_eq!(check(&pasted[..2].join("\n")).0, 1);

    let (status, output) = check(&(pasted.join("\n") + "\n+[Shape draw]"));
    assert!(status == 0 && output.contains("line 4 accepts +[Shape draw]"), "{output}");
    let (status, output) = check("\nShape draw");
    assert!(status == 2 && output.contains("accepted: line 2"), "{output}");
}

#[test]
fn a_clean_library_passes_and_names_what_was_not_seen() {
    let sandbox = darwin_application();
    let output = sandbox.oxobjc("check Demo.app/Frameworks/Shapes.framework").succeeds();
    assert!(output.contains("/System/Kit") && output.contains("0 findings"), "{output}");
    sandbox.oxobjc("check absent").fails_saying(2, "absent: No such file");
}
