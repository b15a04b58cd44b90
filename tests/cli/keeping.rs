//! Tests that baem replaces or removes only files that it wrote and that nobody has changed since.

use std::collections::BTreeSet;
use std::fs;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::support::{SAMPLE, Started, TestEnv, wait_for};

const GRADE: &str = "grade --cmd 'echo 9' --cases s --report r";

/// Appends `text` to a file, and returns the file's new content.
fn append(env: &TestEnv, file: &str, text: &str) -> String {
    let edited = env.read(file) + text;
    env.write(file, &edited);
    edited
}

#[test]
fn user_files_in_a_report_are_kept_beside_the_new_ones() {
    let env = TestEnv::with_samples();
    env.baem("audit s --report r", 1);
    env.write("r/summary.csv", "name,mark\n");
    env.write("r/report.html", "<p>mine");
    env.baem(GRADE, 1).stderr_has("is kept as r/summary.kept-1.csv");
    assert_eq!(env.read("r/summary.kept-1.csv"), "name,mark\n");
    assert_eq!(env.read("r/report.kept-1.html"), "<p>mine");
    let edited = append(&env, "r/summary.csv", "extra,column\n");
    env.baem(GRADE, 1);
    assert_eq!(env.read("r/summary.kept-2.csv"), edited);
    let edited = append(&env, "r/cases.csv", "mine\n");
    env.baem("audit s --report r", 1);
    assert_eq!(env.read("r/cases.csv"), edited);
    assert!(!env.path("r/summary.csv").exists());
}

#[test]
fn no_command_writes_to_the_report_folder_of_a_running_command() {
    let env = TestEnv::with_samples();
    let hanging_command = "grade --cmd 'sleep 600' --cases s --time-limit 10m --report r";
    let _running = Started::quietly(&mut env.command(hanging_command));
    wait_for(|| env.path("r/resume.journal").exists());
    for other in [
        "audit s --report r",
        "diff s --cases s --report r",
        "gen --family tiny --count 2 --out r --force",
    ] {
        let output = env.command(other).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("another baem is writing"));
    }
    assert!(env.path("r/resume.journal").exists());
}

#[test]
fn a_replay_replaces_only_an_unchanged_page_or_an_empty_file() {
    let env = TestEnv::new();
    env.write("empty.html", "");
    for _ in 0..2 {
        env.baem("replay 004-tiny --html empty.html", 0);
    }
    append(&env, "empty.html", "<!-- mine -->");
    env.write("ok.c", "int main() {}");
    env.write("c.txt", SAMPLE);
    let before = env.files("");
    for arguments in ["004-tiny --html ok.c", "c.txt --html ./c.txt"] {
        env.baem(&format!("replay {arguments}"), 2);
    }
    assert_eq!(env.files(""), before);
    env.baem("replay c.txt --html empty.html", 0);
    assert_eq!(env.files("")["empty.kept-1.html"], before["empty.html"]);
}

#[test]
fn gen_does_not_overwrite_an_edited_answer_or_manifest() {
    for (file, edit) in [("tiny-0.ans", "0\n"), ("manifest.csv", "\n")] {
        let env = TestEnv::new();
        env.baem("gen --family tiny --count 2 --out s", 0);
        append(&env, &format!("s/{file}"), edit);
        let before = env.files("");
        env.baem("gen --family tiny --count 2 --out s --force", 2).stderr_has(file);
        assert_eq!(env.files(""), before);
    }
}

#[test]
fn correcting_an_answer_or_input_keeps_a_backup() {
    let env = TestEnv::new();
    let windows = SAMPLE.replace('\n', "\r\n");
    env.write("s/1.in", &windows);
    env.write("s/1.ans", "10 by hand");
    env.baem("validate s --fix", 1).stdout_has("the suite's answer `10 by hand` is wrong");
    env.command("solve s --write").output().unwrap();
    assert_eq!(env.read("s/1.in.kept-1"), windows);
    assert_eq!(env.read("s/1.ans.kept-1"), "10 by hand");
    assert_eq!(env.read("s/1.ans"), "9\n");
}

#[test]
fn resuming_with_fewer_solvers_warns_and_keeps_the_results_of_the_others() {
    let env = TestEnv::with_samples();
    let class = format!("{GRADE} --cmd 'echo 21' --cmd 'echo 13' --resume");
    env.baem(&class, 1);
    let runs = env.read("r/runs.csv");
    env.baem(&format!("{GRADE} --resume"), 1)
        .stderr_has("leaves out 2 solvers of the earlier report")
        .stderr_has("grade all solvers with `--resume`");
    env.baem(&class, 1);
    assert_eq!(env.read("r/runs.csv"), runs);
}

#[test]
fn the_next_run_removes_the_draft_folder_of_a_killed_run() {
    let env = TestEnv::new();
    let running = Started::quietly(&mut env.command("gen --family tiny --count 900000 --out s"));
    // `gen` writes into a hidden draft folder inside `s`. Kill it once it has begun to write there.
    let has_cases = |draft: fs::DirEntry| draft.path().join("new/manifest.csv").exists();
    wait_for(|| fs::read_dir(env.path("s")).is_ok_and(|entries| entries.flatten().any(has_cases)));
    drop(running);
    env.baem("gen --family tiny --count 1 --out s", 0);
    assert_eq!(fs::read_dir(env.path("s")).unwrap().count(), 3);
}

#[test]
fn dash_is_rejected_as_an_output_path_and_git_ignores_dated_reports() {
    let env = TestEnv::with_samples();
    for command in ["audit s --report -", "gen --out -", "replay s/1.in --html -"] {
        env.baem(command, 2);
    }
    assert!(!env.path("-").exists());
    env.baem("grade --cmd 'echo 9' --cases s", 1);
    let git = |arguments: &[&str]| env.program("git").args(arguments).output().unwrap();
    git(&["init"]);
    assert_eq!(git(&["status", "--porcelain"]).stdout, b"?? s/\n");
}

/// Each of these commands writes into the folder `w`.
const WRITING_COMMANDS: [&str; 15] = [
    "grade --cmd 'echo 9' --cases s --report w",
    "grade --cmd 'echo 9' --first-failure --report w --resume",
    "grade --cmd 'echo 8' --cases s --shard 1/1 --report w",
    "diff s --cases s --report w --excel",
    "audit s --report w",
    "stress --cmd 'echo 2' --seed 1 --shrink-time 20ms --report w",
    "stress --cmd 'echo 2' --seed 1 --shrink-time 20ms --add-to w",
    "merge shard --report w",
    "gen --family tiny --count 2 --out w --force",
    "gen --family tiny --count 3 --seed 2 --out w --force",
    "solve w --write",
    "validate w --fix",
    "replay s/1.in --html w/report.html",
    "export --cases s --format flat --out w",
    "export --cases s --format kattis --out w/package.zip",
];
/// Names for the user's files, chosen to collide with files that baem writes.
const USER_FILE_NAMES: [&str; 14] = [
    "summary.csv",
    "stress.csv",
    "audit.csv",
    "report.html",
    "resume.journal",
    "shard.jsonl",
    "manifest.csv",
    "tiny-0.in",
    "tiny-0.ans",
    "inputs",
    "inputs/002-sample.in",
    "package.zip",
    "summary.kept-1.csv",
    ".written-by-baem",
];

/// One random action on the folder `w`.
#[derive(Debug, Clone)]
enum Step {
    /// baem runs with these arguments.
    Run(&'static str),
    /// The user creates a file with this name.
    Create(&'static str),
    /// The user appends a line to one of the existing files.
    Edit(Index),
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        3 => prop::sample::select(&WRITING_COMMANDS[..]).prop_map(Step::Run),
        1 => prop::sample::select(&USER_FILE_NAMES[..]).prop_map(Step::Create),
        2 => any::<Index>().prop_map(Step::Edit),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(3190),
        failure_persistence: None,
        max_shrink_iters: 60,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_sequence_of_commands_loses_a_users_bytes(
        // Start with one of the first ten commands, which write a report or cases into `w`.
        first in prop::sample::select(&WRITING_COMMANDS[..10]),
        steps in prop::collection::vec(step(), 16),
    ) {
        let env = TestEnv::with_samples();
        env.baem("grade --cmd 'echo 9' --cases s --shard 1/1 --report shard", 1);
        fs::create_dir(env.path("w")).unwrap();
        // The content of each file that the user has written. No command may lose any of these.
        let mut user_contents = BTreeSet::<Vec<u8>>::new();
        for (number, step) in [Step::Run(first)].into_iter().chain(steps).enumerate() {
            let files = env.files("w");
            let (name, previous_content) = match step {
                Step::Run(command) => {
                    let code = env.command(command).output().unwrap().status.code();
                    prop_assert!(matches!(code, Some(0..=2)), "{command}: {code:?}");
                    let files_after = env.files("w");
                    for content in &user_contents {
                        // Compare prefixes, because baem may have appended to a journal.
                        let is_kept = files_after.values().any(|file| file.starts_with(content));
                        prop_assert!(is_kept, "{command} lost {}", String::from_utf8_lossy(content));
                    }
                    continue;
                }
                Step::Edit(index) if !files.is_empty() => {
                    files.into_iter().nth(index.index(env.names("w").len())).unwrap()
                }
                Step::Create(name) if !files.contains_key(name) => (name.into(), Vec::new()),
                _ => continue,
            };
            // Edit a case by appending blank lines. The case stays valid, so `--fix` and `--write`
            // still process it.
            let line = if name.ends_with(".in") && !previous_content.is_empty() {
                "\n".repeat(number)
            } else {
                format!("mine {number}\n")
            };
            let path = env.path("w").join(name);
            let content = [&previous_content, line.as_bytes()].concat();
            fs::create_dir_all(path.parent().unwrap()).ok();
            if fs::write(path, &content).is_ok() {
                // The edited content includes the file's earlier content, so stop tracking the
                // earlier content separately.
                user_contents.retain(|content| previous_content.is_empty() || !previous_content.starts_with(content));
                user_contents.insert(content);
            }
        }
    }
}
