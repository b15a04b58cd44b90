//! Runs the commands that the manual and the help tell users to type.

use crate::support::{TestEnv, path_with_baem, repository_path};
use crate::toolchains::have_example_toolchains;

/// Runs each line of the page's `sh` blocks. A line must exit 0 unless its comment says otherwise.
/// Returns the environment in which the lines ran, and all that they printed.
pub fn run_doc_commands(page: &str) -> (TestEnv, String) {
    let env = TestEnv::new();
    env.copy("examples", "examples");
    let text = std::fs::read_to_string(repository_path(page)).unwrap();
    let blocks = text.split("```sh\n").skip(1);
    let path = path_with_baem();
    let mut printed = String::new();
    for line in blocks.flat_map(|block| block.split("```").next().unwrap().lines()) {
        let mut shell = env.program("sh");
        shell.args(["-c", line]).env("PATH", &path);
        let exits_1 = line.contains("# exits 1") || line.contains("# 종료 코드 1");
        let output = env.run(shell, "", exits_1.into());
        printed += &(output.stdout + &output.stderr);
    }
    (env, printed)
}

#[test]
fn making_contest_data() {
    if have_example_toolchains() {
        let (env, _) = run_doc_commands("docs/make-contest-data.md");
        assert!(env.path("snake.zip").is_file() && env.path("snake/problem.yaml").is_file());
    }
}

#[test]
fn grading_a_class() {
    if have_example_toolchains() {
        let (env, _) = run_doc_commands("docs/grade-a-class.md");
        assert_eq!(env.rows("marks/grades.csv", "verdict").join(" "), "AC AC WA WA CE SKIP AC");
    }
}

#[test]
fn finding_a_bug() {
    if have_example_toolchains() {
        let (env, printed) = run_doc_commands("docs/find-my-bug.md");
        let page = include_str!("../../docs/find-my-bug.md");
        let shown_patch = page.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
        assert!(printed.contains(shown_patch), "{printed}");
        assert!(env.read("why/stress.csv").contains("start-unmarked"));
    }
}

#[test]
fn each_command_has_an_example_in_its_help_and_shell_completions() {
    let env = TestEnv::new();
    let help = env.baem("--help", 0).stdout;
    let command_lines = help.split("Commands:\n").nth(1).unwrap().lines();
    let command_lines = command_lines.take_while(|line| !line.trim_start().starts_with("help"));
    let commands: Vec<_> = command_lines
        .filter_map(|line| line.get(2..)?.split(' ').next())
        .filter(|command| !command.is_empty())
        .collect();
    assert_eq!(commands.len(), 14);
    let scripts = ["bash", "zsh", "fish", "powershell"]
        .map(|shell| env.baem(&format!("completions {shell}"), 0));
    for command in commands {
        env.baem(&format!("{command} --help"), 0).stdout_has(&format!("\n  baem {command}"));
        for script in &scripts {
            script.stdout_has(command).stdout_has("time-limit");
        }
    }
}
