//! Compares the speed of baem with that of online-judge-tools, of bare process starts and of system
//! tools. The `oj` command must be on the path. Each argument names a part of the benchmark to run,
//! and without arguments all parts run.
//!
//!     cargo bench --bench speed -- [c++] [python] [java] [javascript] [class] [files] [scale] [growth]
//!         [large] [explain] [models] [wrong-class] [diagnosis] [interrupts] [students] [page]
//!         [own-problem] [patches] [baseline]

mod baseline;
mod bounds;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/cli/browser/mod.rs"]
mod browser;
mod class;
mod env;
mod explain;
mod files;
mod grading;
mod models;
mod own_problem;
mod page;
mod patches;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/cli/processes.rs"]
mod processes;
mod scale;

use env::BenchResult;

type Part = fn() -> BenchResult;

const PARTS: [(&str, Part); 19] = [
    ("c++", || grading::one_solver_on_many_cases("main.cpp")),
    ("python", || grading::one_solver_on_many_cases("main.py")),
    ("java", || grading::one_solver_on_many_cases("LastVisit.java")),
    ("javascript", || grading::one_solver_on_many_cases("main.js")),
    ("class", class::compare_with_oj_loop),
    ("files", files::solve_and_gen),
    ("scale", scale::ten_times_the_work),
    ("growth", scale::gen_beside_cp),
    ("large", scale::large_cases),
    ("explain", explain::wrong_python_solvers),
    ("patches", patches::time_to_patch),
    ("models", models::identify_injected_bugs),
    ("wrong-class", explain::class_with_wrong_solvers),
    ("diagnosis", bounds::wrong_solvers_on_large_cases),
    ("interrupts", bounds::interrupts),
    ("students", scale::ten_times_the_students),
    ("page", page::filter_keystroke_latency),
    ("own-problem", own_problem::stress_beside_a_plain_loop),
    ("baseline", baseline::compare),
];

fn main() -> BenchResult {
    let requested_parts: Vec<_> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let Some(unknown) =
        requested_parts.iter().find(|wanted| PARTS.iter().all(|(name, _)| name != wanted))
    {
        return Err(format!("there is no part named {unknown}").into());
    }
    for (name, part) in PARTS {
        if requested_parts.is_empty() || requested_parts.iter().any(|wanted| wanted == name) {
            println!("\n{name}");
            part()?;
        }
    }
    Ok(())
}
