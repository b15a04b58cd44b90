//! Tests of writing and merging shards, the parts of a job that is split across machines. They use
//! `FakeJudge`, which simulates solvers without starting processes.
//!
//! A warm run reuses a running interpreter or JVM, and a fresh run starts a new process.

use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::files::FileError;
use crate::job::grade::StopRule;
use crate::job::grade::tests::{WRONG_FROM_5, WRONG_WHEN_WARM_ON_4, grade};
use crate::job::stress::{Budget, CaseSource, StressJob, StressRuns};
use crate::job::{JobResult, Runs, Shard, SolverResult};
use crate::judge::fake::{Behaviour, FRESH_ONLY, FakeJudge, RIGHT, settings, submissions};
use crate::judge::{
    Fingerprint, Kernel, Mode, Protection, RunError, Sandbox, SandboxState, WarmStatus,
};
use crate::problem::BuiltInSuite;
use crate::progress::NoProgress;
use crate::snake::Snake;
use crate::snake::game::Limits;
use crate::text::ToMessage;

/// With two shards, the runs of the last solver, `shared`, are divided between both shards.
const SOLVERS: [&str; 3] = ["a", "broken", "shared"];

#[derive(Clone, Copy)]
enum JobKind {
    Grade,
    Stress,
}

/// Runs one shard of a job, such as `1/2`, and writes its shard file into a new folder.
fn run_shard(kind: JobKind, shard: &str, behaviour: Behaviour, sandbox: Sandbox) -> TempDir {
    let folder = TempDir::new().unwrap();
    let all_solvers = submissions(&SOLVERS);
    let judge = FakeJudge::new(behaviour);
    let shard: Shard = shard.parse().unwrap();
    let shard_solvers = shard.assign(&all_solvers, 6);
    let mut file = File::create(folder.path().join(SHARD_FILE)).unwrap();
    let heading = |work, is_partial| ShardHeading {
        is_partial,
        ..ShardHeading::new(
            shard,
            &all_solvers,
            &shard_solvers,
            (work, Fingerprint::default()),
            &settings(sandbox),
        )
    };
    match kind {
        JobKind::Grade => {
            let job = grade(&judge, &shard_solvers, folder.path()).job;
            let work = Work::Grade {
                rule: StopRule::Never,
                case_count: 6,
                limits: "boj".into(),
                subtasks: Default::default(),
                is_trusted: false,
            };
            write_shard(&heading(work, job.is_partial()), Some(&job.cases), &job.solvers, &mut file)
        }
        JobKind::Stress => {
            let source =
                CaseSource::new(&Snake, BuiltInSuite::default(), Some("tiny"), 1, Limits::BOJ)
                    .unwrap();
            let job = StressJob {
                problem: &Snake,
                judge: &judge,
                shrink_time: Duration::from_secs(600),
                progress: &NoProgress,
            };
            let job = job.run(&shard_solvers, &source, Budget::new(Some(6), None));
            write_shard(
                &heading(Work::Stress(job.cases.clone()), job.is_partial()),
                None,
                &job.solvers,
                &mut file,
            )
        }
    }
    .unwrap();
    folder
}

fn open(shards: &[TempDir]) -> Result<ShardSet, FileError> {
    let folders: Vec<PathBuf> = shards.iter().map(|folder| folder.path().into()).collect();
    ShardSet::open(&folders[0], &folders[1..])
}

/// Runs one shard for each of `behaviours`, and merges the shards. Returns a summary line and the
/// warm status for each solver, or the reason why the merge failed.
fn merged(kind: JobKind, behaviours: &[Behaviour]) -> Result<Vec<(String, WarmStatus)>, String> {
    fn lines<R: Runs>(job: JobResult<R>) -> Vec<(String, WarmStatus)> {
        let solvers = job.solvers.iter().map(|solver| {
            let verdict = solver.verdict().code();
            let diagnosis = solver.diagnosis.to_message();
            let output = solver.runs.deciding_run().map(|run| &run.output);
            (
                format!("{} {verdict} {output:?} {diagnosis} {}", solver.name, solver.note()),
                solver.warm,
            )
        });
        solvers.collect()
    }
    let shards = (1..).zip(behaviours).map(|(number, &behaviour)| {
        run_shard(kind, &format!("{number}/{}", behaviours.len()), behaviour, Sandbox::Off)
    });
    let shards: Vec<_> = shards.collect();
    match open(&shards).and_then(|set| merge(&set, Arc::new(Snake), &NoProgress)) {
        Ok(Merged::Grade(job)) => Ok(lines(*job)),
        Ok(Merged::Stress(job)) => Ok(lines(job)),
        Err(error) => Err(error.cause.to_string()),
    }
}

#[test]
fn merged_shards_give_the_same_results_as_an_unsharded_job() {
    for kind in [JobKind::Grade, JobKind::Stress] {
        let unsharded = merged(kind, &[WRONG_FROM_5]).unwrap();
        assert!(unsharded[2].0.starts_with("shared WA"), "{unsharded:?}");
        assert_eq!(merged(kind, &[WRONG_FROM_5; 2]).unwrap(), unsharded);
    }
}

#[test]
fn merge_rejects_warm_runs_if_warm_and_fresh_runs_disagreed_in_another_shard() {
    let wrong_when_warm: Behaviour = |answer, mode| Ok(answer + u32::from(mode == Mode::Warm));
    for (kind, mismatch) in
        [(JobKind::Grade, WRONG_WHEN_WARM_ON_4), (JobKind::Stress, wrong_when_warm)]
    {
        let refusal = merged(kind, &[mismatch, RIGHT]).unwrap_err();
        assert!(refusal.starts_with("warm and fresh runs of shared disagreed"), "{refusal}");
        let (line, status) = merged(kind, &[mismatch, FRESH_ONLY]).unwrap().remove(2);
        assert!(line.ends_with("so all runs are fresh"), "{line}");
        assert_eq!(status, WarmStatus::Mismatch);
    }
}

#[test]
fn a_failure_in_baem_itself_leaves_a_shard_unfinished() {
    for kind in [JobKind::Grade, JobKind::Stress] {
        let refusal = merged(kind, &[RIGHT, |_, _| Err(RunError::MachineBusy.into())]);
        assert!(refusal.unwrap_err().starts_with("shard 2/2 is partial"));
    }
}

#[test]
fn a_protection_missing_in_any_shard_is_missing_in_the_merged_sandbox() {
    use Protection::*;
    let shards = [("1/3", 6, true), ("2/3", 0, true), ("3/3", 6, false)].map(
        |(shard, landlock_abi, seccomp)| {
            run_shard(JobKind::Grade, shard, RIGHT, Sandbox::On(Kernel { landlock_abi, seccomp }))
        },
    );
    let conditions = open(&shards).unwrap().conditions();
    assert_eq!(conditions.sandbox, SandboxState::Partial);
    assert_eq!(conditions.gaps, [Reading, Writing, Attributes, Network, Processes, Environment]);
}

#[test]
fn missing_sandbox_protections_are_parsed_from_the_text_of_format_1() {
    use Protection::*;
    let old = include_str!("../../../tests/fixtures/format-1-shards/stress/shard.jsonl");
    // Format 1 lists the missing protections in words, under the key `solvers_could`. The list is
    // empty in the fixture, so fill it in.
    let filled_list =
        r#"could":"write outside its folder, signal other processes, see your environment"#;
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(SHARD_FILE), old.replace(r#"could":""#, filled_list)).unwrap();
    assert_eq!(open(&[folder]).unwrap().conditions().gaps, [Writing, Signals, Environment]);
}

#[test]
fn a_diagnosis_and_a_counterexample_from_format_2_are_written_back_unchanged() {
    let shard = include_str!("../../../tests/fixtures/format-2-shards/stress/shard.jsonl");
    let mut failures = 0;
    for line in shard.lines().filter(|line| line.contains(r#""failed""#)) {
        let earlier = &mut serde_json::from_str::<serde_json::Value>(line).unwrap()["solver"];
        let mut stored: SolverResult<StressRuns, serde_json::Value> =
            serde_json::from_value(earlier.clone()).unwrap();
        stored.runs.parse_with_problem(&Snake).unwrap();
        let reserialized =
            serde_json::to_value(stored.parse_with_problem(&Snake).unwrap()).unwrap();

        // Format 2 also counted the cases behind shared claims, which no report shows.
        let claims = earlier.pointer_mut("/diagnosis/unknown/in_common/0/shared-claims");
        if let Some(claims) = claims.and_then(serde_json::Value::as_object_mut) {
            claims.retain(|key, _| !["failures", "alike", "passes"].contains(&key.as_str()));
        }
        for part in ["/diagnosis", "/runs/outcome/failed/1/case", "/runs/outcome/failed/1/answer"] {
            assert_eq!(
                reserialized.pointer(part).unwrap(),
                earlier.pointer(part).unwrap(),
                "{part}"
            );
        }
        failures += 1;
    }
    assert!(failures > 0);
}
