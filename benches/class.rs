//! Grades 100 and then 1,000 different C solvers on the 100 built-in cases, from an empty cache.
//! Shows how baem's own memory and descriptors grow, and fails if anything is left over.
//!
//!     cargo bench --bench class

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const SOURCES: [&str; 2] = [
    include_str!("../examples/solvers/accepted/grid.c"),
    include_str!("../examples/solvers/wrong_answer/start_unmarked.c"),
];
const CASES: usize = 100;

#[derive(Default)]
struct Figures {
    seconds: f64,
    /// The kernel's high-water mark for the baem process.
    memory_kib: u64,
    /// The most that one process had open, be it baem or a launcher.
    descriptors: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let (small, large) = (grade(100)?, grade(1000)?);
    println!("solvers  seconds  memory (MiB)  descriptors");
    for (solvers, figures) in [(100, &small), (1000, &large)] {
        let memory = figures.memory_kib as f64 / 1024.0;
        let Figures {
            seconds,
            descriptors,
            ..
        } = figures;
        println!("{solvers:>7}  {seconds:>7.1}  {memory:>12.1}  {descriptors:>11}");
    }
    println!(
        "  ratio  {:>7.1}  {:>12.1}  {:>11.1}",
        large.seconds / small.seconds,
        large.memory_kib as f64 / small.memory_kib as f64,
        large.descriptors as f64 / small.descriptors as f64
    );
    Ok(())
}

fn grade(solvers: usize) -> Result<Figures, Box<dyn Error>> {
    let desk = tempfile::tempdir()?;
    let [class, temporary] = ["class", "temporary"].map(|name| desk.path().join(name));
    fs::create_dir(&class)?;
    fs::create_dir(&temporary)?;
    for number in 0..solvers {
        let source = format!("{}int solver = {number};\n", SOURCES[number % 2]);
        fs::write(class.join(format!("{number}.c")), source)?;
    }
    let start = Instant::now();
    let mut baem = Command::new(env!("CARGO_BIN_EXE_baem"))
        .args(["grade", "class", "--report", "report"])
        .current_dir(&desk)
        .env("TMPDIR", &temporary)
        .env("BAEM_CACHE_DIR", "cache")
        .stdout(Stdio::null())
        .spawn()?;
    let mut figures = Figures::default();
    while baem.try_wait()?.is_none() {
        look_at(baem.id(), &mut figures);
        std::thread::sleep(Duration::from_millis(10));
    }
    figures.seconds = start.elapsed().as_secs_f64();
    let runs = fs::read_to_string(desk.path().join("report/runs.csv"))?;
    assert_eq!(runs.matches(",fresh,").count(), solvers * CASES);
    let summary = fs::read_to_string(desk.path().join("report/summary.csv"))?;
    assert_eq!(summary.matches(",AC,").count(), solvers / 2);
    assert_eq!(fs::read_dir(temporary)?.count(), 0, "files were left over");
    Ok(figures)
}

fn look_at(baem: u32, figures: &mut Figures) {
    let entry = |process: &str| Path::new("/proc").join(process);
    let own = entry(&baem.to_string());
    let status = fs::read_to_string(own.join("status")).unwrap_or_default();
    let peak = status
        .split_once("VmHWM:")
        .and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
    figures.memory_kib = peak.unwrap_or(figures.memory_kib);
    let threads = fs::read_dir(own.join("task"))
        .into_iter()
        .flatten()
        .flatten();
    let launchers: String = threads
        .flat_map(|thread| fs::read_to_string(thread.path().join("children")))
        .collect();
    for process in launchers.split_whitespace().map(entry).chain([own]) {
        let open = fs::read_dir(process.join("fd")).map_or(0, Iterator::count);
        figures.descriptors = figures.descriptors.max(open);
    }
}
