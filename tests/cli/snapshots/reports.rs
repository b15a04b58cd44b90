//! Snapshot tests of the reports of `diff`, of resumed jobs, and of *shards*, which are the parts
//! of a job that is split among several machines.

use super::transcript::Transcript;
use crate::support::{APPLE_IN_ROW_0, SAMPLE_SOLVER};

#[test]
fn folders_of_outputs() {
    let mut transcript = Transcript::new();
    for (name, output) in [
        ("kim/1.out", "9"),
        ("kim/1.txt", "8"),
        ("kim/2.txt", "21"),
        ("kim/3.ans", "13"),
        ("kim/4.out", "1"),
        ("이/1.out", "=9"),
        ("이/2.out", ""),
        ("park/1.out", "9"),
    ] {
        transcript.given(&format!("o/{name}"), output);
    }
    transcript.run("baem diff o --cases s --report r --excel");
    transcript.report("r");
    transcript.run(
        "baem diff o/kim/1.out --cases s --report r
        baem diff nowhere --cases s --report r
        mkdir none
        baem diff none --cases s --report r
        baem diff o/park --cases s --report s
        baem diff o/park --cases s --report s/1.in
        baem diff o/park --cases s
        rm reports/latest; mkdir reports/latest
        baem diff o/park --cases s > table",
    );
    transcript.check("diff_folders");
}

#[test]
fn tables_of_outputs() {
    let mut transcript = Transcript::new();
    for table in [
        "solver,case,output\nkim,1,9\nkim,2,21.0\nkim,3,13\nkim,4,1\nkim,,1\n,1,9",
        "case,output\n1,9\n1,8\n2,2.1E+9\n3,13",
        "case;output\n1;2.000\n2;21\n3;13",
        "case,output\n",
        "name,result\n1,9",
        "case,output,Output\n1,9,9",
        "case,output\n1,9,9",
    ] {
        transcript.given("o.csv", table);
        transcript.run("baem diff o.csv --cases s --report r");
    }
    transcript.check("diff_tables");
}

#[test]
fn suites_with_faults() {
    let mut transcript = Transcript::new();
    transcript.given("o.csv", "case,output\n1,9\n2,21\n3,13");
    transcript.given("s/1.ans", "8");
    transcript.given("s/4.in", APPLE_IN_ROW_0);
    transcript.given("bad/1.in", "1");
    transcript.run(
        "baem diff o.csv --cases s --report r
        baem diff o.csv --cases s --trust-answers --report r
        baem diff o.csv --cases bad --report r
        baem diff o.csv --cases nowhere --report r
        echo notes > s/manifest.csv
        baem validate s",
    );
    transcript.check("suites");
}

#[test]
fn interrupting_and_resuming() {
    let mut transcript = Transcript::new();
    // On the second sample, this solver sends SIGINT to the process named in the file `$PID`, if
    // that file exists.
    let interrupting_script = "read n; [ $n = 10 -a -e \"$PID\" ] && kill -INT $(cat \"$PID\") && exec sleep 600; \
        echo 9";
    transcript.scripts(&[("halts", interrupting_script)]);
    let baem_with_pid_file = "export PID=$PWD/pid; echo $$ > pid; exec baem";
    let flags = "--no-sandbox --time-limit 1m --jobs 1";
    transcript.run(&format!("{baem_with_pid_file} grade halts --cases s {flags} --report r"));
    transcript.show("r/summary.csv r/runs.csv r/about.csv r/report.html");
    transcript.run(&format!(
        r#"baem grade halts --cases s {flags} --report r --resume
        flock r/resume.journal baem grade halts --cases s --report r
        echo notes > r/resume.journal
        baem grade halts --cases s --report r --resume
        echo '{{"format":99}}' > r/resume.journal
        baem grade halts --cases s --report r --resume
        {baem_with_pid_file} grade halts --cases s {flags} --shard 1/1 --report p > table
        baem merge p --report m
        {baem_with_pid_file} stress halts --seed 1 {flags} --shard 1/1 --report q
        baem merge q --report m"#
    ));
    transcript.mask(r"(format 99 is not known.* )\d+", "${1}[number]");
    transcript.check("resume");
}

#[test]
fn shards() {
    let mut transcript = Transcript::new();
    transcript.scripts(&[("nine", "echo 9"), ("right", SAMPLE_SOLVER)]);
    transcript.run(
        "baem grade nine --cases s --shard 1/2 --report p1
        baem grade nine --cases s --shard 2/2 --report p2",
    );
    transcript.list("p2");
    transcript.show("p2/summary.csv p2/about.csv p2/report.html");
    transcript.run("baem merge p2 p1 --report m");
    transcript.list("m");
    transcript.show("m/summary.csv m/runs.csv m/about.csv");
    transcript.run(
        "baem merge p1 --report x
        baem merge p1 p2 p2 --report x
        baem merge p1 s --report x
        baem merge p1 p2 --report p2
        baem grade nine --cases s --shard 20/20 --report empty
        baem merge empty --report x
        baem grade nine --cases s --shard 1/3 --report third > table
        baem merge third --report x
        baem merge p2 third --report x",
    );
    for other in [
        "grade right --cases s",
        "grade nine --cases s/2.in",
        "grade nine --cases s --all",
        "stress nine --seed 1 --runs 1",
    ] {
        transcript.run(&format!(
            "baem {other} --shard 2/2 --report other > table 2>&1; baem merge p1 other --report x"
        ));
    }
    transcript.run(
        "baem stress nine --shard 1/2
        baem stress nine --seed 1 --runs 4 --shrink-time 5m --shard 1/2 --report q1 > table
        baem stress nine --seed 1 --runs 4 --shrink-time 5m --shard 2/2 --report q2 > table
        baem merge q1 q2 --report m",
    );
    transcript.list("m");
    transcript.show("m/stress.csv");
    transcript.check("merge");
}

/// Damages a shard file with `sed` in several ways, and records what `merge` says. The shards are
/// fixtures in the old format 1, so that the `sed` patterns still match when the format changes.
#[test]
fn damaged_shards() {
    let mut transcript = Transcript::new();
    transcript.env.copy("tests/fixtures/format-1-shards", "old");
    transcript.run("mkdir p");
    for edit in [
        "$d",
        r#"s/"WA"/"XX"/"#,
        r"s/\[\[0,/[[1,/",
        r#"s/"format":1/"format":99/"#,
        r#"s/baem":"0/baem":"1/"#,
        r#"s/"name":"1"/"name":"."/; s|"s/1.in"|null|"#,
        "2d",
        "4p",
        "2s/.*/{/",
    ] {
        transcript.run(&format!(
            "sed '{edit}' old/grade-1/shard.jsonl > p/shard.jsonl; baem merge p old/grade-2 --report m"
        ));
    }
    transcript.run(
        r#"sed 's/"is_distrusted":false/"is_distrusted":true/' -i old/grade-2/shard.jsonl
        sed s/fresh/warm/ old/grade-1/shard.jsonl > p/shard.jsonl; baem merge p old/grade-2 --report m"#,
    );
    transcript.mask(r"(format 99 is not known.* )\d+", "${1}[number]");
    transcript.check("merge_damaged");
}
