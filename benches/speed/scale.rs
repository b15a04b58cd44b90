//! Measures how baem's own time, memory and open file descriptors grow with the work. Fails if a
//! temporary file is left over.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::bounds::large_env;
use crate::env::{BenchEnv, BenchResult, median_seconds, seconds};

const SOURCES: [&str; 2] = [
    include_str!("../../examples/solvers/accepted/grid.c"),
    include_str!("../../examples/solvers/wrong_answer/start_unmarked.c"),
];

const SUBMISSIONS: [(&str, &str); 5] = [
    ("snake.c", SOURCES[0]),
    ("snake.c", SOURCES[1]),
    ("snake.py", include_str!("../../examples/solvers/accepted/scan.py")),
    ("snake.py", include_str!("../../examples/solvers/wrong_answer/stops_at_last_turn.py")),
    ("LastVisit.java", include_str!("../../examples/solvers/accepted/LastVisit.java")),
];

#[derive(Default)]
struct ResourceUsage {
    seconds: f64,
    /// Peak memory of the baem process, as reported by the kernel.
    memory_kib: u64,
    /// Peak number of open file descriptors in any one process (baem or a launcher).
    descriptors: usize,
}

pub fn ten_times_the_work() -> BenchResult {
    println!("work                            seconds  memory (MiB)  descriptors");
    compare("C solvers on contest", 100, grade_class)?;
    compare("cases for one C solver", 2000, grade_cases)?;
    Ok(())
}

/// Compares how `gen` and `cp -r` scale, since `gen` spends most of its time in the file system.
pub fn gen_beside_cp() -> BenchResult {
    let env = BenchEnv::new()?;
    let mut gen_times = Vec::new();
    let mut copy_times = Vec::new();
    for count in [20_000, 200_000] {
        let generate = format!("baem gen --family random --count {count} --out {count}");
        let generated = measure(&env, &generate, 0)?;
        generated.print(&format!("gen, {count} cases"));
        gen_times.push(generated.seconds);
        copy_times.push(seconds(|| env.run(&format!("cp -r {count} copy-{count}")))?);
    }

    let gen_growth = gen_times[1] / gen_times[0];
    let copy_growth = copy_times[1] / copy_times[0];
    println!(
        "ten times the cases: gen takes {gen_growth:.1} times as long, and cp -r {copy_growth:.1}"
    );
    Ok(())
}

pub fn large_cases() -> BenchResult {
    println!("work                            seconds  memory (MiB)  descriptors");
    let env = large_env()?;
    let solving = median_seconds(3, |_| env.run("baem solve large"))?;
    let audit = measure(&env, "baem audit large --report r", 1)?;
    audit.print(&format!("audit: {:.1} x solve", audit.seconds / solving));

    env.write(
        "capped.cpp",
        &fs::read_to_string(env.path("right.cpp"))?.replace("<< second", "<< second % 2000000"),
    )?;
    for (solver, code) in [("right.cpp", 0), ("late.cpp", 1), ("capped.cpp", 1)] {
        let line = format!(
            "baem stress {solver} --limits large --seed 1 --runs 130 --time-limit 5s --no-patch --report r"
        );
        measure(&env, &line, code)?.print(&format!("stress {solver}"));
    }

    let mut heaviest = ResourceUsage::default();
    for input in env.inputs("large")? {
        let solve = format!("baem solve --engine sparse --limits large {}", input.display());
        let usage = measure(&env, &solve, 0)?;
        if usage.memory_kib > heaviest.memory_kib {
            heaviest = usage;
        }
    }
    heaviest.print("heaviest large case, sparse");
    Ok(())
}

pub fn ten_times_the_students() -> BenchResult {
    println!("work                            seconds  memory (MiB)  descriptors");
    compare("students, with feedback", 40, grade_students)
}

/// Prints the resource usage of `work` at the size `count`, and at ten times that size.
fn compare(
    label: &str,
    count: usize,
    work: fn(&BenchEnv, usize) -> BenchResult<ResourceUsage>,
) -> BenchResult {
    let small_env = BenchEnv::new()?;
    let large_env = BenchEnv::new()?;
    let small = work(&small_env, count)?;
    let large = work(&large_env, count * 10)?;
    small.print(&format!("{count} {label}"));
    large.print(&format!("{} {label}", count * 10));
    println!("{:>30} {:>8.1}", "ratio", large.seconds / small.seconds);
    Ok(())
}

impl ResourceUsage {
    fn print(&self, work: &str) {
        let memory_mib = self.memory_kib as f64 / 1024.0;
        println!("{work:<30} {:>8.2} {memory_mib:>13.1} {:>12}", self.seconds, self.descriptors);
    }
}

/// Grades C solvers that all differ, with an empty cache.
fn grade_class(env: &BenchEnv, solvers: usize) -> BenchResult<ResourceUsage> {
    for number in 0..solvers {
        let source = format!("{}int solver = {number};\n", SOURCES[number % 2]);
        env.write(&format!("class/{number}.c"), &source)?;
    }
    let usage = measure(env, "baem grade class --report report", 1)?;
    let runs = fs::read_to_string(env.path("report/runs.csv"))?;
    assert_eq!(runs.matches(",fresh,").count(), solvers * 100);
    let summary = fs::read_to_string(env.path("report/summary.csv"))?;
    assert_eq!(summary.matches(",AC,").count(), solvers / 2);
    Ok(usage)
}

/// Grades a download from Moodle in which the programs all differ, with an empty cache.
fn grade_students(env: &BenchEnv, students: usize) -> BenchResult<ResourceUsage> {
    let mut download = ZipWriter::new(fs::File::create(env.path("download.zip"))?);
    let mut worksheet = "Identifier,Full name,Grade,Maximum Grade,Feedback comments\n".to_owned();
    for number in 0..students {
        let (file, source) = SUBMISSIONS[number % SUBMISSIONS.len()];
        let folder = format!("Student {number}_{}_assignsubmission_file", number + 1);
        download.start_file(format!("{folder}/{file}"), SimpleFileOptions::default())?;
        let comment = if file.ends_with(".py") { "#" } else { "//" };
        writeln!(download, "{source}{comment} {number}")?;
        worksheet += &format!("Participant {},Student {number},,20,\n", number + 1);
    }
    download.finish()?;
    env.write("worksheet.csv", &worksheet)?;

    let line = "baem grade download.zip --students --roster worksheet.csv --feedback --report r";
    let usage = measure(env, line, 1)?;
    let grades = fs::read_to_string(env.path("r/grades.csv"))?;
    assert_eq!(grades.matches(",AC,").count(), students * 3 / 5);
    assert_eq!(fs::read_dir(env.path("r/feedback"))?.count(), students);
    Ok(usage)
}

fn grade_cases(env: &BenchEnv, count: usize) -> BenchResult<ResourceUsage> {
    env.write("solver.c", SOURCES[0])?;
    env.run(&format!("baem gen --family random --count {count} --out cases"))?;
    env.run("baem grade solver.c --report built")?;
    measure(env, "baem grade solver.c --cases cases --report report", 0)
}

/// Runs baem and samples its resource usage until it exits. Asserts that it exits with `exit_code`.
fn measure(env: &BenchEnv, line: &str, exit_code: i32) -> BenchResult<ResourceUsage> {
    let mut usage = ResourceUsage::default();
    let start = Instant::now();
    let mut baem = env.command(line).spawn()?;
    while baem.try_wait()?.is_none() {
        sample(baem.id(), &mut usage);
        std::thread::sleep(Duration::from_millis(5));
    }
    usage.seconds = start.elapsed().as_secs_f64();
    assert_eq!(baem.wait()?.code(), Some(exit_code), "{line}");
    assert_eq!(fs::read_dir(env.path("temporary"))?.count(), 0, "files were left over");
    Ok(usage)
}

/// Updates the peaks in `usage` from the `/proc` entries of baem and its children.
fn sample(pid: u32, usage: &mut ResourceUsage) {
    let proc_dir = |process: &str| Path::new("/proc").join(process);
    let baem_proc_dir = proc_dir(&pid.to_string());
    let status = fs::read_to_string(baem_proc_dir.join("status")).unwrap_or_default();
    let peak = status
        .split_once("VmHWM:")
        .and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
    usage.memory_kib = peak.unwrap_or(usage.memory_kib);

    let threads = fs::read_dir(baem_proc_dir.join("task")).into_iter().flatten().flatten();
    let launchers: String =
        threads.flat_map(|thread| fs::read_to_string(thread.path().join("children"))).collect();
    for process in launchers.split_whitespace().map(proc_dir).chain([baem_proc_dir]) {
        let open_descriptors = fs::read_dir(process.join("fd")).map_or(0, Iterator::count);
        usage.descriptors = usage.descriptors.max(open_descriptors);
    }
}
