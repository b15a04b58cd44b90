//! Compares `baem stress --problem` with the shell loop that people write for themselves. For each
//! case, that loop starts the generator, the reference solution and the solver under test, and
//! compares the outputs of the last two.

use std::path::Path;

use crate::env::{BenchEnv, BenchResult, real_python, run_checked, seconds};

const LOOP_CASES: u32 = 200;
const STRESS_CASES: u32 = 2000;
/// The shell loop. Its arguments are the Python interpreter and the number of cases. `gen.py` takes
/// a seed and a size from 1 to 100, and `model.py` is the reference solution.
const PLAIN_LOOP: &str = r#"for seed in $(seq "$2"); do
    "$1" gen.py "$seed" $((seed % 100 + 1)) > input
    "$1" model.py < input > answer
    "$1" solvers/0.py < input > output
    cmp -s answer output || exit 1
done"#;

/// Prints how many times as many solver runs per second `stress` makes as the shell loop, first
/// with one solver and then with ten.
pub fn stress_beside_a_plain_loop() -> BenchResult {
    let env = BenchEnv::new()?;
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/problems/pair");
    let source = |name: &str| std::fs::read_to_string(example.join(name));
    env.write("gen.py", &source("gen.py")?)?;
    env.write("model.py", &source("model.py")?)?;
    env.write("problem.toml", "solution = 'model.py'\ngenerators = ['gen.py']")?;
    for number in 0..10 {
        env.write(&format!("solvers/{number}.py"), &format!("{}# {number}", source("model.py")?))?;
    }

    let python = real_python()?;
    let mut plain_loop = env.command("sh -c");
    plain_loop.args([PLAIN_LOOP, "loop", &python, &LOOP_CASES.to_string()]);
    let loop_rate = f64::from(LOOP_CASES) / seconds(|| run_checked(&mut plain_loop))?;
    println!("a plain loop tries {loop_rate:.0} cases a second\n\nratio  baem stress");

    for (solvers, solver_count) in [("solvers/0.py", 1), ("solvers", 10)] {
        let command =
            format!("baem stress {solvers} --problem problem.toml --seed 0 --runs {STRESS_CASES}");
        let rate = f64::from(STRESS_CASES * solver_count) / seconds(|| env.run(&command))?;
        println!("{:>5.1}  on {solver_count} of the solvers", rate / loop_rate);
    }
    Ok(())
}
