use crate::support::{APPLE_IN_ROW_0, Desk, SAMPLE};

#[test]
fn an_invalid_case_is_a_finding_and_an_absent_one_outranks_it() {
    let desk = Desk::with_samples();
    assert_eq!(desk.baem("validate s", 0).stdout, "");
    desk.write("a.in", APPLE_IN_ROW_0);
    let printed = desk.baem("validate s a.in", 1);
    assert_eq!(
        printed.stdout,
        "a.in:4: apple row 0 is outside 1..6; rows count from 1\n"
    );
    printed.complains("Checked 4 cases: 3 valid, 1 invalid");
    desk.baem("validate a.in absent.in", 2)
        .says("a.in:4:")
        .complains("absent.in: No such file");
}

#[test]
fn strict_demands_the_canonical_form_and_fix_gives_it() {
    let desk = Desk::new();
    desk.write("s/windows.in", SAMPLE.to_lowercase().replace('\n', "\r\n"));
    desk.baem("validate s", 0);
    desk.baem("validate s --strict", 1)
        .says("s/windows.in:1: not canonical: a Windows line ending");

    desk.write("s/illegal.in", APPLE_IN_ROW_0);
    desk.baem("validate s --fix", 1)
        .says("s/windows.in: rewritten");
    assert_eq!(desk.read("s/windows.in"), SAMPLE);
    assert_eq!(desk.read("s/illegal.in"), APPLE_IN_ROW_0);
    desk.baem("validate s/windows.in --strict", 0);
}

#[test]
fn quiet_drops_remarks_but_not_findings() {
    let desk = Desk::new();
    desk.write("a.in", APPLE_IN_ROW_0);
    assert_eq!(
        desk.baem("--quiet validate a.in", 1).says("a.in:4:").stderr,
        ""
    );
}
