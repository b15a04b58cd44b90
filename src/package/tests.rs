//! Tests that each reader gives the points and the limits that its judge would, or names the key
//! that it refuses.

use std::fs;
use std::io::{Cursor, Write};
use std::time::Duration;

use tempfile::TempDir;

use super::read_package;
use crate::judge::{ByteSize, OutputComparison};
use crate::subtask::Points;
use crate::suite::Listing;
use crate::text::ToMessage;

const CMS_STDIO: &str = "infile: ''\noutfile: ''\n";
const LENIENT_GROUP_SETTINGS: &str = "on_reject: continue\ngrader_flags: accept_if_any_accepted\n";

/// A package in a temporary folder.
struct Fixture(TempDir);

impl Fixture {
    /// Writes a case for each of the names in `stems`, and then the other files.
    fn new(stems: &str, files: &[(&str, &str)]) -> Self {
        let fixture = Self(tempfile::tempdir().unwrap());
        for stem in stems.split_whitespace() {
            fixture.write(&format!("{stem}.in"), stem);
            fixture.write(&format!("{stem}.out"), stem);
        }
        for (name, text) in files {
            fixture.write(name, text);
        }
        fixture
    }

    fn cms(settings: &str) -> Self {
        let fixture = Self::new("", &[("task.yaml", settings)]);
        for number in 0..3 {
            fixture.write(&format!("input/input{number}.txt"), "");
        }
        fixture
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn write_zip(&self, name: &str, files: &[(&str, &str)]) {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in files {
            zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        self.write(name, zip.finish().unwrap().into_inner());
    }

    fn list(&self, path: &str) -> Listing {
        Listing::of(&[self.0.path().join(path)], None, read_package)
    }

    /// Lists the package, and asserts that it was read without a refusal or an error.
    fn accepted(&self) -> Listing {
        let listing = self.list("");
        assert_eq!(listing.refusal, None);
        assert_eq!(listing.errors, []);
        listing
    }

    /// Returns, for each case in `failed`, the score of a solver that fails only that case. The
    /// names in `failed` and the scores are separated by spaces. The name `none` means that no case
    /// fails.
    fn scores(&self, failed: &str) -> String {
        let listing = self.accepted();
        let scores = failed.split(' ').map(|name| {
            let case = listing.cases.iter().position(|case| case.name.ends_with(name));
            assert!(case.is_some() || name == "none", "{name}");
            let mut subtasks = listing.subtasks.with_required_cases();
            subtasks.retain(|(_, cases)| case.is_none_or(|case| !cases.contains(&case)));
            subtasks.iter().map(|(definition, _)| definition.points).sum::<Points>().to_string()
        });
        scores.collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn assert_refused(&self, key: &str) {
        let refusal = self.list("").refusal.expect(key).to_message().to_string();
        assert!(refusal.contains(&format!("`{key}")), "{key}: {refusal}");
    }
}

#[test]
fn dmoj_cases_have_their_own_or_inherited_points() {
    let settings =
        "points: 5\ntest_cases:\n- {in: a.in, points: 20}\n- {in: b.in}\n- batched: [{in: c.in}]";
    let package = Fixture::new("a b c unlisted", &[("init.yml", settings)]);
    assert_eq!(package.scores("none a b c"), "30 10 25 25");
    assert_eq!(package.accepted().cases.len(), 3);
}

#[test]
fn dmoj_stops_grading_when_a_zero_point_case_fails() {
    let settings = "pretest_test_cases: [{in: pre.in, points: 9}]\ntest_cases:\n- {in: a.in, points: 10}\n\
        - {points: 0, batched: [{in: gate.in}]}\n- {points: 90, batched: [{in: b.in}]}";
    let package = Fixture::new("pre a gate b", &[("init.yml", settings)]);
    assert_eq!(package.scores("none pre a gate b"), "100 0 90 10 10");
}

#[test]
fn dmoj_dependencies_are_transitive() {
    let settings = "test_cases:\n- {points: 1, batched: [{in: a.in}]}\n\
        - {points: 2, batched: [{in: b.in}], dependencies: [1]}\n\
        - {points: 4, batched: [{in: c.in}], dependencies: [2]}";
    assert_eq!(Fixture::new("a b c", &[("init.yml", settings)]).scores("a b c"), "0 1 3");
}

#[test]
fn dmoj_cases_come_from_an_archive_by_name_or_by_pattern() {
    let package = Fixture::new("", &[]);
    let names = ["t.1.1.in", "t.1.1.out", "t.1.2.in", "t.1.2.out", "t.2.1.in", "t.2.1.out"];
    package.write_zip("d.zip", &names.map(|name| (name, name)));
    for cases in [
        "[{points: 20, batched: [{in: t.1.1.in}, {in: t.1.2.in}]}, {points: 80, in: t.2.1.in}]",
        "{case_points: [20, 80]}",
        r"{case_points: [20, 80], input_format: 't\.(?P<batch>\d)\.(?P<case>\d)\.in'}",
    ] {
        package.write("init.yml", format!("archive: d.zip\ntest_cases: {cases}"));
        assert_eq!(package.scores("t.1.2 t.2.1"), "80 20", "{cases}");
        let case = &package.accepted().cases[2];
        assert_eq!(case.storage.read(&case.stored_answer().unwrap()).unwrap(), b"t.2.1.out");
    }
}

#[test]
fn hydro_finds_unlisted_cases_and_shares_whole_points() {
    let settings = "time: 200ms\nsubtasks:\n- {id: 1, score: 30}\n- {id: 2, if: [1]}";
    let package = Fixture::new("1-1 1-2 2-1", &[("config.yaml", settings)]);
    assert_eq!(package.scores("none 1-2 2-1"), "100 0 30");
    let judging = package.accepted().judging;
    assert_eq!(judging.time, Some(Duration::from_millis(200)));
    assert_eq!(judging.memory, Some(ByteSize::mib(256)));

    let package = Fixture::new("a1 a2 a3", &[("config.yaml", "time: 1s")]);
    assert_eq!(package.scores("a1 a3"), "67 66");
    package.write("config.yaml", "cases: [{input: a1.in, score: 70}, {input: a2.in}]");
    assert_eq!(package.scores("a1 a2"), "30 70");
}

#[test]
fn cms_scores_by_its_parameters_or_its_script_or_evenly() {
    let package =
        Fixture::cms(&format!("{CMS_STDIO}n_input: 3\ntotal_value: 200\ntime_limit: 0.2"));
    assert_eq!(package.scores("none input0"), "200 133.333333");
    assert_eq!(package.accepted().judging.time, Some(Duration::from_millis(200)));
    package.write("gen/GEN", "#ST: 40\n#COPY: a\n7\n# ST: 60\n8");
    assert_eq!(package.scores("input1 input2"), "60 40");

    let package =
        Fixture::cms(&format!("{CMS_STDIO}n_input: 2\nscore_type: Sum\nscore_type_parameters: 7"));
    assert_eq!(package.scores("none input1"), "14 7");
}

#[test]
fn kattis_groups_inherit_their_settings() {
    let package = Fixture::new(
        "data/sample/s data/secret/g1/a data/secret/g1/b data/secret/g2/c data/invalid_input/x",
        &[
            ("problem.yaml", "type: scoring"),
            (
                "data/testdata.yaml",
                "on_reject: continue\ngrader_flags: ignore_sample\naccept_score: 30",
            ),
            ("data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted"),
            ("data/secret/g1/testdata.yaml", "grader_flags: min"),
            ("data/secret/g2/testdata.yaml", "accept_score: 70"),
        ],
    );
    assert_eq!(package.scores("none sample/s g1/a g2/c"), "100 100 70 30");
    assert_eq!(package.accepted().cases.len(), 4);

    // Without its own flag `min`, the first group earns the sum of its cases' points.
    package.write("data/secret/g1/testdata.yaml", "");
    assert_eq!(package.scores("none g1/a"), "130 100");
    // By default the judge stops at the first failure.
    package.write("data/testdata.yaml", "grader_flags: ignore_sample\naccept_score: 30");
    package.write("data/secret/g1/testdata.yaml", "grader_flags: min");
    assert_eq!(package.scores("sample/s g1/a g2/c"), "0 0 30");
}

#[test]
fn kattis_gives_no_score_to_a_submission_that_is_not_accepted() {
    let package = Fixture::new("data/secret/a data/secret/b", &[("problem.yaml", "type: scoring")]);
    assert_eq!(package.scores("none secret/b"), "2 0");
    package.write("data/secret/testdata.yaml", LENIENT_GROUP_SETTINGS);
    assert_eq!(package.scores("secret/a secret/b"), "1 1");
}

#[test]
fn kattis_2025_sums_cases_and_honours_required_groups() {
    let package = Fixture::new(
        "data/sample/s data/secret/g1/a data/secret/g2/b data/secret/g2/c",
        &[
            ("problem.yaml", "problem_format_version: 2025-09\ntype: scoring"),
            ("data/secret/g1/test_group.yaml", "max_score: 40\nrequire_pass: sample"),
            (
                "data/secret/g2/test_group.yaml",
                "max_score: 60\nscore_aggregation: sum\nrequire_pass: [secret/g1]",
            ),
        ],
    );
    assert_eq!(package.scores("none sample/s g1/a g2/b"), "100 0 0 70");
    package.write("data/secret/g2/b.yaml", "output_validator_args: [float_tolerance, 1e-6]");
    // This is refused, because baem uses one comparison for all cases and only `b` has a tolerance.
    package.assert_refused("validator_flags");
}

#[test]
fn kattis_limits_are_read_also_from_a_zip_with_a_top_folder() {
    let package = Fixture::new("", &[]);
    let mut files = vec![
        ("p/problem.yaml", "limits: {memory: 300}"),
        ("p/.timelimit", "0.2\n"),
        ("p/data/secret/1.in", ""),
    ];
    package.write_zip("p.zip", &files);
    let judging = package.list("p.zip").judging;
    assert_eq!(judging.time, Some(Duration::from_millis(200)));
    assert_eq!(judging.memory, Some(ByteSize::mib(300)));
    assert_eq!(judging.comparison, OutputComparison::WordsInAnyCase);

    files.push(("p/output_validator/check.cpp", ""));
    package.write_zip("p.zip", &files);
    assert_eq!(package.list("p.zip").checker.unwrap().files.len(), 1);
    files.push(("p/output_validator/build", ""));
    package.write_zip("p.zip", &files);
    assert!(package.list("p.zip").refusal.is_some());
}

#[test]
fn a_packages_tolerance_is_read() {
    let tolerance_of = |file, text: &str| {
        let listing = Fixture::new("data/secret/1", &[(file, text)]).accepted();
        let OutputComparison::Numbers(tolerance) = listing.judging.comparison else {
            panic!("{text} gives no tolerance");
        };
        (tolerance.absolute, tolerance.relative, tolerance.is_by_line)
    };
    let kattis = "validator_flags: float_relative_tolerance 1E-6";
    assert_eq!(tolerance_of("problem.yaml", kattis), (0.0, 1e-6, false));
    let dmoj = "test_cases: [{in: data/secret/1.in}]\nchecker:";
    assert_eq!(tolerance_of("init.yml", &format!("{dmoj} floats")), (1e-6, 1e-6, true));
    let absolute = format!("{dmoj} {{name: floatsabs, args: {{precision: 2}}}}");
    assert_eq!(tolerance_of("init.yml", &absolute), (0.01, 0.0, true));
}

#[test]
fn a_packages_checker_is_found_with_its_headers() {
    let polygon = r#"<problem><judging><testset name="tests"><tests><test/></tests></testset></judging>
        <assets><checker type="testlib"><source path="files/check.cpp"/></checker></assets></problem>"#;
    let hydro = "checker_type: testlib\nchecker: {file: check.cpp}";
    for (settings, text, folder) in [("problem.xml", polygon, "files/"), ("config.yaml", hydro, "")]
    {
        let package = Fixture::new("1", &[(settings, text), ("tests/01", "")]);
        package.assert_refused("checker");
        for name in ["check.cpp", "testlib.h", "other.cpp"] {
            package.write(&format!("{folder}{name}"), "");
        }
        let files = package.accepted().checker.unwrap().files;
        let names: Vec<_> = files.iter().map(|file| file.file_name().unwrap()).collect();
        assert_eq!(names, ["check.cpp", "testlib.h"]);
    }
}

#[test]
fn polygon_tests_earn_points_alone_or_as_a_group() {
    let settings = r#"<problem><judging input-file=""><testset name="tests">
        <time-limit>250</time-limit><input-path-pattern>tests/%03d</input-path-pattern>
        <tests><test group="a" points="10"/><test group="a" points="20"/>
        <test group="b" points="30"/><test group="b" points="40"/></tests>
        <groups><group name="a" points-policy="each-test"/><group name="b" points-policy="complete-group"/>
        </groups></testset></judging><assets><checker name="std::ncmp.cpp"/></assets></problem>"#;
    let package = Fixture::new("", &[("problem.xml", settings)]);
    assert!(package.list("").refusal.is_some(), "the tests are yet to be generated");
    for number in 1..=4 {
        package.write(&format!("tests/{number:03}"), "");
    }
    assert_eq!(package.scores("001 002 003"), "90 80 30");
    assert_eq!(package.accepted().judging.time, Some(Duration::from_millis(250)));

    for (old, new, key) in [
        ("std::ncmp", "std::rcmp6", "checker"),
        ("<assets>", "<assets><interactor/>", "interactor"),
        (r#"input-file="""#, r#"input-file="a.txt""#, "input-file"),
        ("<tests>", "<novel/><tests>", "novel"),
    ] {
        package.write("problem.xml", settings.replace(old, new));
        package.assert_refused(key);
    }
}

#[test]
fn unsupported_features_are_refused_by_key() {
    let dmoj = "test_cases: [{in: data/secret/1.in}]\n";
    let fps = |extra| format!("<fps><item><test_input/>{extra}</item></fps>");
    for (file, text, key) in [
        ("init.yml", format!("{dmoj}checker: sorted"), "checker"),
        ("init.yml", format!("{dmoj}interactive: {{files: a.cpp}}"), "interactive"),
        ("init.yml", format!("{dmoj}points+: 2 * 3"), "points+"),
        ("init.yml", "test_cases: [{batched: [{in: a, checker: sorted}]}]".into(), "checker"),
        ("init.yml", "test_cases: [{in: a, novel: 1}]".into(), "novel"),
        ("init.yml", "test_cases: {case_points: [20, 80]}".into(), "archive"),
        ("config.yaml", "checker_type: lemon".into(), "checker_type"),
        ("config.yaml", "filename: snake".into(), "filename"),
        ("config.yaml", "subtasks: [{type: max}]".into(), "type"),
        ("config.yaml", "cases: [{input: a, time: 2s}, {input: b}]".into(), "time"),
        ("config.yaml", "time: 1s\nnovel: 1".into(), "novel"),
        ("task.yaml", "n_input: 1".into(), "infile"),
        ("task.yaml", "infile: ''\noutfile: out.txt".into(), "outfile"),
        ("task.yaml", format!("{CMS_STDIO}output_only: True"), "output_only"),
        ("task.yaml", format!("{CMS_STDIO}n_input: 1\nnovel: 1"), "novel"),
        ("problem.yaml", "validator_flags: space_change_sensitive".into(), "validator_flags"),
        ("problem.yaml", "validation: custom".into(), "output_validators/"),
        ("problem.yaml", "validation: custom score".into(), "validation"),
        ("problem.yaml", "validation: custom interactive".into(), "validation"),
        ("problem.yaml", "type: [scoring, interactive]".into(), "type"),
        ("problem.yaml", "grading: {objective: min}".into(), "objective"),
        ("problem.yaml", "limits: {novel: 1}".into(), "novel"),
        ("domjudge-problem.ini", "special_compare = 'float'".into(), "special_compare"),
        ("problem.xml", fps("<spj>x</spj>"), "spj"),
        ("problem.xml", fps("<novel>x</novel>"), "novel"),
    ] {
        Fixture::new("data/secret/1", &[(file, &text)]).assert_refused(key);
    }

    let package = Fixture::new("data/secret/deep/1", &[("problem.yaml", "")]);
    package.write("data/testdata.yaml", "output_validator_flags: novel");
    package.assert_refused("output_validator_flags");

    for file in ["check/checker.cpp", "cor/manager", "sol/grader.java"] {
        let package = Fixture::cms(&format!("{CMS_STDIO}n_input: 3"));
        package.write(file, "");
        package.assert_refused(file);
        assert_eq!(package.list("").cases.len(), 3);
    }
}

#[test]
fn another_tools_config_is_not_a_package() {
    let package = Fixture::new("1", &[("config.yaml", "theme: dark"), ("config.ini", "[editor]")]);
    assert!(!package.accepted().is_package);
}

#[test]
fn a_package_in_a_subfolder_is_not_graded_without_its_settings() {
    let package = Fixture::new("p/data/secret/1", &[("p/problem.yaml", "validation: custom")]);
    let refusal = package.list("").refusal.unwrap().to_message().to_string();
    assert!(refusal.contains("p: is a judge's package"), "{refusal}");
    assert_eq!(package.list("p/data/secret").refusal, None);

    // A suite with cases of its own is not a package, even if a subfolder contains one.
    package.write("own.in", "");
    assert!(!package.accepted().is_package);
}

#[test]
fn subtasks_in_a_subfolder_are_not_ignored_even_beside_a_stray_file() {
    let files = [("data/subtasks.csv", "subtask,points\nsmall,100\n"), ("hw1.txt", "")];
    let refusal = Fixture::new("data/small/1", &files).list("").refusal.unwrap();
    assert!(refusal.to_message().to_string().contains("data: is a judge's package or has"));
}

#[test]
fn kattis_settings_above_the_groups_apply_and_those_below_them_are_refused() {
    let package =
        Fixture::new("data/secret/a/b/1", &[("problem.yaml", "problem_format_version: 2025-09")]);
    package.write("data/test_group.yaml", "output_validator_args: [float_tolerance, '1E-6']");
    assert!(matches!(package.accepted().judging.comparison, OutputComparison::Numbers(_)));
    package.write("data/secret/a/b/test_group.yaml", "");
    package.assert_refused("test_group.yaml");
}

#[test]
fn a_validator_or_a_task_without_its_settings_is_refused() {
    let kattis =
        Fixture::new("data/secret/1", &[("problem.yaml", ""), ("output_validators/.gitkeep", "")]);
    kattis.accepted();
    kattis.write("output_validators/v/v.py", "");
    kattis.assert_refused("output_validators/");

    Fixture::new("", &[("input/input0.txt", ""), ("gen/GEN", "#ST: 90\n1")])
        .assert_refused("task.yaml");
}

#[cfg(unix)]
#[test]
fn a_group_that_links_to_another_groups_folder_is_refused() {
    let package =
        Fixture::new("data/secret/a/1 data/secret/b/2", &[("problem.yaml", "type: scoring")]);
    for group in ["a", "b"] {
        package.write(
            &format!("data/secret/{group}/testdata.yaml"),
            "accept_score: 50\ngrader_flags: min",
        );
    }
    package.write("data/secret/testdata.yaml", LENIENT_GROUP_SETTINGS);
    package.accepted();
    std::os::unix::fs::symlink("../a", package.0.path().join("data/secret/b/a")).unwrap();
    assert!(package.list("").refusal.unwrap().to_message().to_string().contains("b/a: "));
}

#[test]
fn a_package_whose_cases_earn_nothing_does_not_give_100_points() {
    let kattis = [("problem.yaml", "type: scoring"), ("data/testdata.yaml", "accept_score: 0")];
    let dmoj = [("init.yml", "test_cases: [{in: data/secret/1.in, points: 0}]")];
    for files in [&kattis[..], &dmoj] {
        let refusal = Fixture::new("data/secret/1", files).list("").refusal.unwrap();
        assert!(refusal.to_message().to_string().contains("no case can earn any"));
    }
}

#[test]
fn domjudges_time_limit_is_read_with_any_line_ends() {
    for settings in ["name = a\ntimelimit = '3'\n", "name = a\rtimelimit = 3\r"] {
        let package = Fixture::new("data/secret/1", &[("domjudge-problem.ini", settings)]);
        assert_eq!(package.accepted().judging.time, Some(Duration::from_secs(3)));
    }
}
