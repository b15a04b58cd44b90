//! Snapshot tests of the help text, of usage errors, and of the commands that run no solver.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::transcript::Transcript;
use crate::support::{APPLE_IN_ROW_0, SAMPLE};

#[test]
fn help() {
    let mut transcript = Transcript::new();
    transcript.mask(r"baem \d+\.\d+\.\d+", "baem [version]");
    transcript.run("baem --version \n baem --help");
    let commands = "gen solve validate grade diff stress shrink replay audit check export merge \
        doctor completions";
    for command in commands.split(' ') {
        transcript.run(&format!("baem {command} --help"));
    }
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        transcript.run(&format!("baem completions {shell} > script && grep -q shrink-time script"));
    }
    transcript.check("help");
}

#[test]
fn bad_usage() {
    let mut transcript = Transcript::new();
    // On a kernel without Landlock the sandbox is incomplete, so the tests add `--no-sandbox`. The
    // usage line repeats the flags that were given, so remove that flag from the snapshot.
    transcript.mask(r"(Usage: baem .*) --no-sandbox", "$1");
    transcript.run(
        "baem grde
        baem grade
        baem completions dos
        baem solve --engine fast
        baem solve --jobs 0
        baem solve --limits huge
        baem solve --limits q=5
        baem solve --limits n=1
        baem solve --limits n=many
        baem solve --limits 'l=50 x=10'
        baem gen --family random --n 9..2
        baem gen --family random --n some
        baem gen --family random --seed -1
        baem gen --family random --count 0
        baem gen contest --family random
        baem grade x --time-limit soon
        baem grade x --memory-limit 128
        baem grade x --shard 3/2
        baem grade x --input-file ../input.txt
        baem grade x --include '['
        baem grade x --all --first-failure
        baem grade x --trust-answers
        baem grade x --allow-read nowhere
        BAEM_CACHE_SIZE=big baem grade x",
    );
    transcript.check("bad_usage");
}

#[test]
fn generating() {
    let mut transcript = Transcript::new();
    transcript.given(
        "mine.toml",
        "format = 1\nsamples = true\n[[cases]]\nfamily = ['tiny', 'walls']\ncount = 2\n\
        candidates = 10\n[[cases]]\nfamily = 'random'\nn = '4..6'\nk = 2\nl = 3\n",
    );
    transcript.run(
        "baem gen --list
        baem gen --family tiny --seed 3
        baem gen --family spin --count 2 --l 8 --limits n=20 --out two
        baem gen --family tiny --out one --quiet
        baem gen mine.toml --seed 7 --out d",
    );
    transcript.list("d");
    transcript.show("two/manifest.csv d/manifest.csv d/006-random.in d/006-random.ans");
    transcript.run(
        "baem gen d/manifest.csv --out again --limits large
        baem gen d/manifest.csv --out again --seed 1
        baem gen mine.toml --out d
        baem gen mine.toml --seed 7 --out d --force
        echo edited > d/001-sample.in
        baem gen mine.toml --out d --force
        baem gen mine.toml --out mine.toml
        baem gen
        baem gen --family tiny --count 2
        baem gen nothing --out x
        baem gen --family snail
        baem gen --family tiny --seed 18446744073709551615 --count 2 --out x",
    );
    transcript.check("gen");
}

#[test]
fn ranges_that_cannot_be_met() {
    let mut transcript = Transcript::new();
    for flags in [
        "random --n 500",
        "random --l 0",
        "random --n 2 --k 9",
        "tiny --n 9",
        "dense-apples --k 0",
        "dense-apples --n 100 --k 100 --l 1 --limits 'l=1 x=1'",
        "dense-apples --n 10 --k 99 --l 1",
        "coast --l 100 --limits x=100",
        "longest --limits x=100",
        "many-turns --n 2 --k 3",
        "max-n --limits 'l=5 x=5'",
        "near-miss --l 1",
        "near-miss --n 2 --k 3",
        "revisit --k 0",
        "self-bite --l 1",
        "spin --l 1",
        "tail-chase --k 0",
        "walls --limits 'l=1 x=1'",
    ] {
        transcript.run(&format!("baem gen --family {flags} > case"));
    }
    transcript.check("gen_ranges");
}

#[test]
fn bad_recipes_and_manifests() {
    let mut transcript = Transcript::new();
    let group = |keys: &str| format!("format = 1\n[[cases]]\n{keys}");
    let tiny = |keys: &str| format!("format = 1\n{keys}\n[[cases]]\nfamily = 'tiny'");
    for recipe in [
        "samples = true".into(),
        "format = 2".into(),
        "format = 1".into(),
        "format = ".into(),
        tiny("colour = 1"),
        tiny("pass_audit = true"),
        tiny("limits = 5"),
        tiny("limits = 'huge'"),
        tiny("limits = { q = 5 }"),
        tiny("limits = { n = 5 }\nsamples = true"),
        tiny("pass_audit = true") + "\ncandidates = 2",
        group("count = 1"),
        group("family = 5"),
        group("family = []"),
        group("family = 'snail'"),
        group("family = 'tiny'\ncount = 0"),
        group("family = 'tiny'\ncount = 5\ncandidates = 2"),
        group("family = 'tiny'\nn = '4..2'"),
        group("family = 'tiny'\nn = true"),
        group("family = 'tiny'\nn = 50"),
    ] {
        transcript.given("r.toml", &recipe);
        transcript.run("baem gen r.toml --out x");
    }
    transcript.run("baem gen --limits 'n=3 k=1' --out tight");
    let manifest = |rows: &str| format!("case,family,seed,sha256,limits,ranges\n{rows}");
    for manifest in [
        "case,family\na,tiny".into(),
        manifest(""),
        manifest("a,tiny,1,00,boj,"),
        manifest("a,tiny,1,00,boj,\na,tiny,2,00,boj,"),
        manifest("../a,tiny,1,00,boj,"),
        manifest("a,tiny,one,00,boj,"),
        manifest("a,tiny,1.2E+19,00,boj,"),
        manifest("a,snail,1,00,boj,"),
        manifest("a,sample,4,00,boj,"),
        manifest("a,sample,2,00,n=5,"),
        manifest("a,tiny,1,00,huge,"),
        manifest("a,tiny,1,00,boj,q=1"),
        manifest("a,tiny,1,00,boj,n=50"),
    ] {
        transcript.given("m.csv", &manifest);
        transcript.run("baem gen m.csv --out x");
    }
    transcript.check("gen_bad_files");
}

#[test]
fn solving() {
    let mut transcript = Transcript::new();
    transcript.given("big.in", "5000 0 1 1 D");
    transcript.given("bad/1.in", APPLE_IN_ROW_0);
    transcript.run(
        "baem solve < s/1.in
        baem solve s/2.in --engine scan
        baem solve s --cross-check
        echo 8 > s/1.ans; rm s/2.ans
        baem solve s --write
        cat s/1.ans s/2.ans
        baem solve s bad nowhere
        baem solve --write < s/1.in
        echo 6 0 | baem solve
        baem solve big.in --limits large --engine grid
        { echo 1000000 1000; seq -f '2 %g' 1000; echo 1 2000000 D; } > long.in
        baem solve long.in --limits large --cross-check
        mkdir empty; cp s/1.in case.ans
        baem solve empty
        baem solve case.ans --write
        truncate -s 257M huge.in
        baem solve huge.in
        baem solve s/1.in > /dev/full",
    );
    transcript.check("solve");
}

#[test]
fn validating() {
    let mut transcript = Transcript::new();
    let illegal = [
        "",
        "six",
        "1\n0\n1\n1 D",
        "101\n0\n1\n1 D",
        "6\n",
        "6\n-1\n1\n1 D",
        "6\n101\n",
        "2\n4\n1 2\n2 1\n2 2\n1 1\n1\n1 D",
        "6\n3 4\n1\n3 D",
        "6\n2\n3 4\n1\n3 D",
        "6\n2\n3 4",
        "6\n1\n3 4\n2 5\n1\n3 D",
        APPLE_IN_ROW_0,
        "6\n1\n3 0\n1\n3 D",
        "6\n1\n3 7\n1\n3 D",
        "6\n1\n1 1\n1\n3 D",
        "6\n2\n3 4\n3 4\n1\n3 D",
        "6\n0\n3 D",
        "6\n0\n0",
        "6\n0\n2\n3 D",
        "6\n0\n2\n3 D\n9",
        "6\n0\n1\n3",
        "6\n0\n2\n3\n4 D",
        "6\n0\n1\n3 D\n4 L",
        "6\n0\n1\n3 R",
        "6\n0\n1\n0 D",
        "6\n0\n1\n10001 D",
        "6\n0\n1\n99999999999999999999 D",
        "6\n0\n2\n3 D\n3 L",
        "6\n0\n1\n3 D\n9",
        "6\n0\n1\n3 D\nthe end\u{1b}",
    ];
    for case in illegal {
        transcript.given("a.in", case);
        transcript.run("baem validate a.in --quiet");
    }
    for (name, case) in [
        ("bom", "\u{FEFF}6\n0\n1\n3 D\n"),
        ("crlf", "6\r\n0\r\n1\r\n3 D\r\n"),
        ("open", "6\n0\n1\n3 D"),
        ("spaces", "6\n0\n1\n3  d\n"),
        ("tail", "6\n0\n1\n3 D\n\n"),
    ] {
        transcript.given(&format!("loose/{name}.in"), case);
    }
    transcript.run(
        "baem validate loose
        baem validate loose --strict
        baem validate loose --fix
        baem validate s/1.in --strict
        baem validate s a.in nowhere",
    );
    transcript.show("loose/spaces.in");
    transcript.check("validate");
}

/// Returns an uncompressed zip of these (name, content) pairs.
fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, content) in files {
        zip.start_file(*name, stored).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Returns a zip whose table of contents gives each file this unpacked size.
fn zip_with_declared_size(size: u32, files: usize) -> Vec<u8> {
    let names: Vec<_> = (0..files).map(|number| format!("{number}.in")).collect();
    let mut zip = zip_of(&Vec::from_iter(names.iter().map(|name| (&name[..], SAMPLE))));
    for start in 0..zip.len() {
        // Each entry in the zip's table of contents starts with this signature, and has the file's
        // unpacked size at offset 24.
        if zip[start..].starts_with(b"PK\x01\x02") {
            zip[start + 24..start + 28].copy_from_slice(&size.to_le_bytes());
        }
    }
    zip
}

#[test]
fn zips() {
    let mut transcript = Transcript::new();
    // The zip writer refuses duplicate names, so rename `2.in` to `1.in` in the finished bytes.
    let mut with_duplicate_name = zip_of(&[("1.in", SAMPLE), ("2.in", SAMPLE)]);
    while let Some(name) = with_duplicate_name.windows(4).position(|bytes| bytes == b"2.in") {
        with_duplicate_name[name] = b'1';
    }
    let from_windows = include_bytes!("../../fixtures/from-windows.zip");
    for (name, zip) in [
        ("windows", from_windows.into()),
        ("text", SAMPLE.into()),
        ("no-case", zip_of(&[("notes.txt", "")])),
        ("bad-case", zip_of(&[("1.in", APPLE_IN_ROW_0)])),
        ("outside", zip_of(&[("../1.in", SAMPLE)])),
        ("doubled", with_duplicate_name),
        ("twice", zip_of(&[("1.in", SAMPLE), ("./1.in", SAMPLE)])),
        ("large-file", zip_with_declared_size(300 << 20, 1)),
        ("large-in-all", zip_with_declared_size(250 << 20, 17)),
        ("false-size", zip_with_declared_size(5, 1)),
    ] {
        transcript.env.write(&format!("{name}.zip"), zip);
        transcript.run(&format!("baem solve {name}.zip"));
    }
    transcript.run("baem validate windows.zip --fix");
    transcript.check("zips");
}

#[test]
fn replaying() {
    let mut transcript = Transcript::new();
    transcript.given("long.in", "1000000 0 1 1 D");
    transcript.run(
        "baem replay s/1.in
        baem replay - --at 0 < s/1.in
        baem replay s/3.in --mistake tail-first
        baem replay s/3.in --mistake body-ignored --at 14
        baem replay s/1.in --mistake tail-first
        baem replay s/1.in --mistake 'wall-far (south)'
        baem replay s/2.in --mistake stops-at-last-turn --at 21
        baem replay s/2.in --mistake turns-overrun
        baem replay 037-many-turns
        baem replay 011-self-bite
        echo 5 4 1 2 1 3 1 4 1 5 3 4 D 5 D 6 D | baem replay -
        echo 2 0 1 1 L | baem replay - --mistake turn-late
        echo 2 0 1 10000 D | baem replay - --mistake turn-table-small
        baem replay long.in --limits large
        baem replay s/3.in --mistake tail-first --at 2 --html game.html",
    );
    transcript.show("game.html");
    transcript.run(
        "baem replay s/1.in --at 99
        baem replay s/1.in --mistake typo
        baem replay s/1.in --html s/2.in
        baem replay s/1.in --html nowhere/game.html
        baem replay s
        baem replay 999-none
        { echo 1000000 0 12; seq -f '%.0f D' 999999 999999 11999988; } > endless.in
        baem replay endless.in --limits large",
    );
    transcript.check("replay");
}

/// Replays each known mistake on the first case that catches it, and records the line that says how
/// the game with the mistake ends.
#[test]
fn how_mistaken_games_end() {
    let mut transcript = Transcript::new();
    transcript.run("baem audit --report r > table");
    for row in transcript.env.rows("r/audit.csv", "mistake first_case") {
        let (mistake, case) = row.split_once(' ').unwrap();
        transcript
            .run(&format!("baem replay {case} --mistake {mistake} | grep 'First difference'"));
    }
    // Also cover these variants, which are specific ways to make a mistake. `audit --list` omits
    // them, but they appear in diagnoses and in stored results.
    for variant in [
        "last-apple-stays (whichever is last at a meal)",
        "tail-follows-head (the tail wipes out apples)",
        "turn-early (X = 1 is lost)",
        "turn-early (X = 1 holds up all turns)",
        "wall-far (west; crashes there)",
        "wall-far (west; index -1 wraps)",
        "ends-without-apples (prints the next second)",
        "stops-at-last-turn (prints nothing)",
        "ends-without-apples (at once if K is 0; prints that second)",
        "ends-without-apples (after one move if K is 0; prints 0)",
    ] {
        transcript.run(&format!("baem replay s/2.in --mistake '{variant}' | sed -n 2,3p"));
    }
    transcript.show("table r/audit.csv");
    transcript.check("mistakes");
}

#[test]
fn the_goals_of_an_audit() {
    let mut transcript = Transcript::new();
    transcript.run("baem audit --list");
    transcript.check("audit_list");
}

#[test]
fn auditing() {
    let mut transcript = Transcript::new();
    transcript.run("baem audit s --report r --excel");
    transcript.list("r");
    transcript.run(
        "head -n 4 r/audit.csv
        awk -F, '!seen[$1]++' r/coverage.csv
        baem gen --family tiny --count 30 --limits 'n=2 k=1 l=2 x=3' --out tight
        echo 1 > tight/bad.in
        baem audit tight --report r > table
        sed -n '/^Apples/,$p' table",
    );
    transcript.check("audit");
}

#[test]
fn exporting() {
    let mut transcript = Transcript::new();
    transcript.run("mv s/3.in 's/뱀 3.in'; rm s/3.ans");
    for format in ["flat", "oj", "dmoj", "kattis", "kattis-2025"] {
        transcript.run(&format!(
            "baem export --format {format} --cases s --out {format} --time-limit 2s"
        ));
        transcript.list(format);
    }
    transcript.show("dmoj/init.yml kattis/problem.yaml kattis-2025/problem.yaml");
    transcript.run(
        "baem export --format flat --out all.zip
        baem export --format flat --out all.zip
        baem export --format flat --cases s --out new/p.zip
        baem export --format flat --limits n=5 --out small
        echo 8 > s/1.ans
        baem export --format flat --cases s --out wrong",
    );
    transcript.check("export");
}
