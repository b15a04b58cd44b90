//! Tests that `results.json` agrees with the CSV files, and that `docs/results-json.md` documents
//! each of its keys.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{SAMPLE_SOLVER, TestEnv, repository_path};
use crate::toolchains::have;

/// Reads the `results.json` of a report, and asserts that each of its keys is documented.
fn results(env: &TestEnv, report: &str) -> Value {
    let results = serde_json::from_str(&env.read(&format!("{report}/results.json"))).unwrap();
    let manual = std::fs::read_to_string(repository_path("docs/results-json.md")).unwrap();
    let mut undocumented = keys_in(&results);
    undocumented.retain(|key| !manual.contains(&format!("`{key}`")));
    assert_eq!(undocumented, BTreeSet::new());
    results
}

/// Returns the keys of all objects in `value`, at any depth.
fn keys_in(value: &Value) -> BTreeSet<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(keys_in).collect(),
        Value::Object(fields) => {
            fields.keys().cloned().chain(fields.values().flat_map(keys_in)).collect()
        }
        _ => BTreeSet::new(),
    }
}

/// Returns a string for each object in a JSON array, with the values of `fields` separated by
/// spaces, as `TestEnv::rows` does for a CSV file. A field may be a path such as `a/b`.
fn rows(list: &Value, fields: &str) -> Vec<String> {
    let cell = |item: &Value, field: &str| match item.pointer(&format!("/{field}")) {
        None | Some(Value::Null) => String::new(),
        Some(Value::String(text)) => text.clone(),
        Some(number) => number.as_f64().unwrap().to_string(),
    };
    let row = |item| {
        let cells: Vec<String> = fields.split(' ').map(|field| cell(item, field)).collect();
        cells.join(" ").trim_end().to_owned()
    };
    list.as_array().unwrap().iter().map(row).collect()
}

fn env_with_two_solvers() -> TestEnv {
    let env = TestEnv::with_samples();
    env.script("right", SAMPLE_SOLVER);
    env.script("nine", "echo 9");
    env
}

#[test]
fn json_from_grade_merge_and_diff_agrees_with_their_csv_files() {
    let env = env_with_two_solvers();
    env.baem("grade right nine --cases s --report grade --json", 1);
    env.baem("grade right nine --cases s --report part --shard 1/1", 1);
    assert!(!env.path("part/results.json").exists());
    env.baem("merge part --report merge --json", 1);
    env.write("outputs.csv", "solver,case,output\nann,1,9\nann,2,9\nann,3,13\n");
    env.baem("diff outputs.csv --cases s --report diff --json", 1);

    for (report, job) in [("grade", "grade"), ("merge", "grade"), ("diff", "diff")] {
        let results = results(&env, report);
        assert_eq!((&results["schema_version"], &results["job"]), (&1.into(), &job.into()));
        assert_eq!(
            rows(
                &results["solvers"],
                "name verdict passed score first_failed_case diagnosis/summary note"
            ),
            env.rows(
                &format!("{report}/summary.csv"),
                "solver verdict passed score first_failed_case diagnosis note"
            )
        );
        let solvers = results["solvers"].as_array().unwrap().iter();
        let runs: Vec<String> = solvers
            .flat_map(|solver| rows(&solver["runs"], "case verdict actual cpu_ms"))
            .collect();
        assert_eq!(runs, env.rows(&format!("{report}/runs.csv"), "case verdict actual cpu_ms"));
    }
}

#[test]
fn stress_keeps_every_digit_of_its_seed() {
    let env = env_with_two_solvers();
    env.baem("stress nine --family tiny --seed 18446744073709551000 --runs 5 --report r --json", 1);
    let results = results(&env, "r");
    assert_eq!(results["seed"], "18446744073709551000");
    assert_eq!(
        rows(
            &results["solvers"],
            "verdict cases_tried seed counterexample/file counterexample/expected"
        ),
        env.rows("r/stress.csv", "verdict runs seed counterexample expected")
    );
}

#[test]
fn json_of_a_class_lists_its_students_with_unescaped_names() {
    if !have("python") {
        return;
    }
    let env = TestEnv::with_samples();
    env.write("c/20260001.py", "print(9)\n");
    env.write("c/20260002/notes.txt", "none\n");
    env.write(
        "list.csv",
        "학번,이름,점수(30),late\n20260001,=Ann,,1\n20260002,Bob,,\n20260003,Cyd,EX,\n",
    );
    env.baem(
        "grade c --students --roster list.csv --late-penalty 50% --cases s --report r --json",
        1,
    );

    let students = &results(&env, "r")["students"];
    assert_eq!(rows(students, "name mark mark_from"), ["=Ann 5 baem", "Bob", "Cyd  roster"]);
    assert_eq!(
        rows(students, "id score verdict solver earned penalty mark_text held"),
        env.rows("r/grades.csv", "id score verdict graded_file earned penalty mark held")
    );
}
