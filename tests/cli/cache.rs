//! Tests the build cache.

use std::fs;

use crate::support::{Started, TestEnv};
use crate::toolchains::have;

/// Sets up a language with a fake compiler, `bin/cc`. The compiler copies the source, and appends
/// one byte (a newline) to the file `builds`, so the length of that file counts its calls.
fn env_with_compiler() -> TestEnv {
    let env = TestEnv::with_samples();
    install_compiler(&env, "1");
    set_flags(&env, "-O1");
    env.write("builds", "");
    env.write("a.x", "echo 9");
    env
}

fn install_compiler(env: &TestEnv, version: &str) {
    let log = env.path("builds");
    env.script("bin/cc", &format!("# {version}\necho >> {log:?}; mkdir out; cp \"$2\" out/main"));
}

fn set_flags(env: &TestEnv, flags: &str) {
    let table = format!(
        "[language.x]\nendings = ['x']\nbuild = 'bin/cc {flags} {{source}}'\nrun = 'sh {{dir}}/out/main'"
    );
    env.write("config/baem/languages.toml", table);
}

const GRADE: &str = "grade --cases s/1.in --no-sandbox";

/// Grades with these arguments, and returns how often the compiler ran.
fn count_builds(env: &TestEnv, arguments: &str) -> usize {
    env.write("builds", "");
    env.baem(&format!("{GRADE} {arguments}"), 0);
    env.read("builds").len()
}

#[test]
fn a_build_is_cached_until_the_source_flags_or_toolchain_change() {
    let env = env_with_compiler();
    assert_eq!(count_builds(&env, "a.x"), 1);
    env.write("same.x", "echo 9");
    assert_eq!(count_builds(&env, "a.x same.x --time-limit 2s"), 0);
    assert_eq!(count_builds(&env, "a.x --no-cache"), 1);
    env.write("a.x", "echo  9");
    assert_eq!(count_builds(&env, "a.x"), 1);
    set_flags(&env, "-O2");
    assert_eq!(count_builds(&env, "a.x"), 1);
    install_compiler(&env, "1.1");
    assert_eq!(count_builds(&env, "a.x"), 1);
    assert_eq!(count_builds(&env, "a.x"), 0);
    for header in ["one", "another"] {
        env.write("include/snake.h", header);
        assert_eq!(count_builds(&env, "a.x --allow-read include"), 1);
    }
}

#[test]
fn a_damaged_entry_is_built_again() {
    let env = env_with_compiler();
    count_builds(&env, "a.x");
    let entry = env.cache_entries().remove(0);
    let intact_entry = fs::read(&entry).unwrap();
    let altered = intact_entry.iter().map(|&byte| if byte == b'9' { b'8' } else { byte });
    for damaged in [altered.collect(), intact_entry[..intact_entry.len() / 2].to_vec(), Vec::new()]
    {
        fs::write(&entry, damaged).unwrap();
        assert_eq!(count_builds(&env, "a.x"), 1);
    }
}

#[test]
fn two_jobs_share_a_small_cache_and_it_stays_within_its_size() {
    let env = env_with_compiler();
    for number in 0..30 {
        env.write(&format!("class/{number}.x"), format!("echo 9 # {number:01000}"));
    }
    fs::write(env.cache.path().join("notes.txt"), "mine").unwrap();
    let jobs = [1, 2].map(|report| {
        let mut command = env.command(&format!("{GRADE} class --report {report}"));
        Started::quietly(command.env("BAEM_CACHE_SIZE", "10K"))
    });
    for mut job in jobs {
        assert_eq!(job.0.wait().unwrap().code(), Some(0));
    }
    fs::remove_file(env.cache.path().join("notes.txt")).unwrap();
    let sizes = env.cache_entries().into_iter().map(|entry| entry.metadata().unwrap().len());
    assert!((2000..=10 * 1024).contains(&sizes.sum::<u64>()));
}

#[test]
fn unusable_cache_only_warns() {
    let env = env_with_compiler();
    let mut command = env.command(&format!("{GRADE} a.x"));
    command.env("BAEM_CACHE_DIR", "a.x/cache");
    env.run(command, "", 0).stderr_has("warning: a.x/cache: Not a directory; builds are not kept");
}

#[test]
fn identical_sources_are_built_once_even_without_the_cache() {
    let env = env_with_compiler();
    for number in 0..8 {
        env.write(&format!("class/{number}.x"), ["echo 9", "echo  9"][number % 2]);
    }
    assert_eq!(count_builds(&env, "class --no-cache --jobs 8"), 2);
    assert!(env.cache_entries().is_empty());
}

#[test]
fn a_change_to_a_file_that_is_included_by_its_absolute_path_is_not_missed() {
    if !have("c") {
        return;
    }
    let env = TestEnv::with_samples();
    let header = env.path("library/answer.h").display().to_string();
    for include in [format!("\"{header}\""), format!("<{header}>")] {
        env.write("a.c", format!("#include {include}\nint main() {{ puts(ANSWER); }}"));
        for (answer, code) in [("8", 1), ("9", 0)] {
            env.write("library/answer.h", format!("#define ANSWER \"{answer}\""));
            env.baem(&format!("{GRADE} a.c --resume --report r"), code);
        }
    }
}
