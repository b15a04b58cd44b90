use crate::support::{APPLE_IN_ROW_0, Desk, SAMPLE_SOLVER};

const MISTAKES: &str = "start-unmarked apple-stays last-apple-stays eaten-cell-hollow never-grows \
    ends-without-apples apples-one-based apples-transposed tail-first body-ignored \
    tail-by-neighbour tail-follows-head tail-turns-at-walls tail-frozen-after-turns turn-early \
    turn-late turn-as-gap turns-mirrored right-is-r always-left negative-modulo turn-table-entry \
    turns-overrun stops-at-last-turn turn-table-small time-capped wall-far wall-near one-short";

/// Runs each `gen` command that an audit has printed.
fn follow_remedies(desk: &Desk, printed: &str) {
    let remedies = printed.lines().filter_map(|it| it.strip_prefix("baem "));
    for remedy in remedies {
        desk.baem(remedy, 0);
    }
}

#[test]
fn every_seed_of_contest_catches_every_mistake_three_times() {
    let desk = Desk::new();
    for seed in (0..20).chain([u64::MAX]) {
        desk.baem(&format!("gen --seed {seed} --out {seed}"), 0);
        desk.baem(&format!("audit {seed} --report r"), 0)
            .says("100 cases under `boj`: nothing is missing.");
        assert_eq!(desk.rows("r/audit.csv", "mistake").join(" "), MISTAKES);
        for catches in desk.rows("r/audit.csv", "caught_by") {
            assert!(catches.parse::<u32>().unwrap() >= 3, "seed {seed}");
        }
    }
}

#[test]
fn without_a_folder_the_built_in_suite_is_audited() {
    let desk = Desk::new();
    desk.copy("cases/contest", "s");
    desk.baem("audit s --report named", 0);
    desk.baem("audit", 0);
    for file in ["audit.csv", "coverage.csv"] {
        assert_eq!(
            desk.read(&format!("reports/latest/{file}")),
            desk.read(&format!("named/{file}"))
        );
    }
}

#[test]
fn the_samples_miss_much_and_the_printed_commands_supply_it() {
    let desk = Desk::new();
    desk.copy("cases/samples", "내 문제's data");
    let audit = "audit \"내 문제's data\" --report r";
    let printed = desk.baem(audit, 1);
    printed.says("start-unmarked").says("N = 100");
    assert!(
        desk.read("r/audit.csv")
            .starts_with("mistake,caught_by,first_case")
    );
    let rows = desk.rows("r/audit.csv", "mistake caught_by first_case");
    for row in ["start-unmarked 0", "tail-first 1 3", "one-short 3 1"] {
        assert!(rows.iter().any(|own| own == row), "{row} in {rows:?}");
    }
    for row in desk.rows("r/coverage.csv", "met_by remedy") {
        assert_eq!(row.starts_with('0'), row.contains("baem gen"), "{row}");
    }
    follow_remedies(&desk, &printed.stdout);
    desk.baem(audit, 0).says("nothing is missing");
}

#[test]
fn the_bounds_are_those_of_the_suites_own_limits() {
    for (limits, bound) in [
        ("n=150 x=20000", "N = 150"),
        ("n=12 k=9 l=9 x=99", "X = 99"),
    ] {
        let desk = Desk::with_samples();
        let audit = format!("audit s --limits '{limits}' --report r");
        follow_remedies(&desk, &desk.baem(&audit, 1).says(bound).stdout);
        desk.baem(&audit, 0);
        let met = desk.rows("r/coverage.csv", "goal met_by");
        assert!(!met.contains(&format!("{bound} 0")));
    }
}

#[test]
fn a_bad_case_is_named_and_the_others_are_audited() {
    let desk = Desk::with_samples();
    desk.write("s/bad.in", APPLE_IN_ROW_0);
    desk.baem("audit s", 2)
        .complains("s/bad.in:4: apple row 0")
        .says("3 cases under `boj`");
    desk.write("empty/notes.txt", "");
    desk.baem("audit empty", 2);
}

#[test]
fn an_audit_and_a_grading_replace_each_other_as_reports() {
    let desk = Desk::with_samples();
    desk.script("right", SAMPLE_SOLVER);
    desk.baem("grade right --cases s --report r", 0);
    let of_a_grading = desk.names("r");
    desk.baem("audit s --report r", 1);
    assert_eq!(desk.names("r"), ["audit.csv", "coverage.csv"]);
    desk.baem("grade right --cases s --report r", 0);
    assert_eq!(desk.names("r"), of_a_grading);
}

#[test]
fn the_list_has_each_mistake_with_its_smallest_case() {
    let desk = Desk::new();
    let printed = desk.baem("audit --list", 0);
    for mistake in MISTAKES.split(' ') {
        printed.says(&format!("{mistake}  "));
    }
    printed
        .says("2 / 3 / 1 2 / 2 1 / 2 2 / 3 / 1 D / 2 D / 3 D")
        .says("a game of 10000 seconds");
    assert!(!desk.path("reports").exists());
}
