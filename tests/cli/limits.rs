//! Tests the built-in recipe `contest` with other limits and other numbers of cases, and tests
//! `audit --fix`. The benchmark `cargo bench --bench limits` tries hundreds more limits.
//!
//! A *goal* is something that `audit` wants a suite to cover, such as catching a known mistake or
//! reaching a *bound* (an extreme value, such as the largest board).

use std::collections::BTreeSet;

use crate::support::{SAMPLE, TestEnv};

/// Returns the distinct values in the `status` column of the report file `r/{table}.csv`.
fn statuses(env: &TestEnv, table: &str) -> BTreeSet<String> {
    env.rows(&format!("r/{table}.csv"), "status").into_iter().collect()
}

#[test]
fn contest_meets_every_goal_that_its_limits_allow() {
    for limits in ["n=2", "k=0", "l=1", "x=1", "n=5 k=4 l=6 x=20", "n=300 k=400 l=200 x=70000"] {
        let env = TestEnv::new();
        env.baem(&format!("gen --limits '{limits}' --out s"), 0);
        env.baem("validate s --strict", 0);
        env.baem(&format!("validate s --limits '{limits}'"), 0);
        env.baem("audit s --report r", 0);
        assert!(!statuses(&env, "audit").contains("undecided"), "{limits}");
        assert_eq!(env.rows("s/manifest.csv", "sha256").len(), 100);
    }
}

#[test]
fn goals_outside_the_limits_are_skipped_with_a_message_and_audited_as_impossible() {
    let env = TestEnv::new();
    env.baem("gen --limits k=0 --out s", 0)
        .stderr_has("Left out 3 of the samples")
        .stderr_has("tail-chase");
    env.baem("audit s --report r", 0)
        .stdout_has("nothing is missing. Goals that are impossible under these limits");
    let rows = env.rows("r/audit.csv", "mistake status");
    for row in ["never-grows impossible", "turn-table-small met"] {
        assert!(rows.contains(&row.into()), "{row}");
    }
    env.write("few/1.in", "2 0 1 1 D");
    env.baem("audit few --limits k=0 --report r", 1);
    assert_eq!(Vec::from_iter(statuses(&env, "audit")), ["impossible", "met", "missed"]);
    env.baem("gen --limits 'n=2 k=0 x=1' --out two", 0).stderr_has("Found only 2 cases");
}

#[test]
fn a_suite_of_25_cases_catches_every_mistake_and_reaches_every_bound() {
    let env = TestEnv::new();
    for seed in 0..4 {
        env.baem(&format!("gen --count 25 --seed {seed} --out {seed}"), 0);
        let families = env.rows(&format!("{seed}/manifest.csv"), "family");
        assert_eq!(families.len(), 25);
        assert_eq!(families[..3], ["sample"; 3]);
        env.command(&format!("audit {seed} --report r")).output().unwrap();
        let rows = env.rows("r/coverage.csv", "group status");
        assert!(
            !rows.contains(&"mistakes missed".into()) && !rows.contains(&"bounds missed".into())
        );
    }
    env.baem("gen --count 25 --seed 3 --jobs 1 --out again", 0);
    assert!(env.files("3") == env.files("again"));
    env.copy("cases/contest", "committed");
    env.baem("gen --count 100 --limits boj --out usual", 0);
    assert!(env.files("usual") == env.files("committed"));
    env.baem("gen large --count 5 --out no", 2).stderr_has("states its own counts");
}

#[test]
fn fix_adds_what_is_missing_and_changes_no_case() {
    for is_generated in [false, true] {
        let env = TestEnv::new();
        if is_generated {
            env.baem("gen --count 10 --out s", 0);
        }
        env.write("s/손으로.in", SAMPLE.replace('\n', "\r\n"));
        let before = env.files("s");
        env.baem("audit s", 1).stdout_has("baem audit s --fix");
        env.baem("audit s --fix", 0).stdout_has("nothing is missing");
        let after = env.files("s");
        assert!(before.iter().all(|(name, content)| after[name].starts_with(content)));
        assert!(after.keys().all(|name| !name.contains("kept")));
        env.baem("audit s --fix", 0).stderr_has("Added 0 cases");
        assert!(env.files("s") == after);
        env.baem("gen s/manifest.csv --out again", 0);
        env.remove("s/손으로.in");
        assert!(env.files("again") == env.files("s"));
    }
}

#[test]
fn fix_backs_up_an_edited_manifest_and_refuses_packages_zips_and_invalid_suites() {
    let env = TestEnv::new();
    env.baem("gen --count 4 --out s", 0);
    let edited = env.read("s/manifest.csv").replace('\n', ",memo\n");
    env.write("s/manifest.csv", &edited);
    env.baem("audit s --fix", 0).stderr_has("is kept as");
    assert_eq!(env.read("s/manifest.kept-1.csv"), edited);
    env.baem("export --format dmoj --cases s --out p", 0);
    env.baem("export --format flat --cases s --out p.zip", 0);
    env.write("bad/1.in", "1");
    for (suite, cause) in
        [("p", "its package"), ("p.zip", "only to a folder"), ("bad", "with errors")]
    {
        env.baem(&format!("audit {suite} --fix"), 2).stderr_has(cause);
    }
    assert_eq!(env.names("bad"), ["1.in"]);
}
