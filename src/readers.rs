//! Entry points into the parsers of users' files, compiled only for tests and for `fuzz/`.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use crate::files::encoding::decode;
use crate::job::diff::{Collector, read_table};
use crate::snake::Snake;
use crate::snake::game::{Limits, check_canonical, read_case};
use crate::suite::Suite;

/// Parses the bytes as a case, and panics if the parser misbehaves. An error must have a plausible
/// line number. A parsed case must stay the same when it is written out and parsed again.
pub fn case(bytes: &[u8]) {
    match read_case(bytes, Limits::LARGE) {
        Ok(case) => {
            let canonical = case.to_string();
            assert_eq!(check_canonical(bytes, &case).is_ok(), bytes == canonical.as_bytes());
            assert_eq!(read_case(canonical.as_bytes(), Limits::LARGE), Ok(case));
        }
        Err(error) => assert!((1..=bytes.len() + 1).contains(&error.line)),
    }
}

/// Parses the bytes as a CSV file of saved outputs, and panics if the parser misbehaves. Parsing
/// must either fail, or give at least one solver and a result for every case of every solver.
pub fn outputs(bytes: &[u8]) {
    static SUITE: LazyLock<Suite> =
        LazyLock::new(|| Suite::built_in(Arc::new(Snake), None).unwrap());
    let mut collector = Collector::new(&SUITE);
    let read = read_table(decode(bytes).into(), Path::new("outputs.csv"), &mut collector);
    assert!(read.is_err() || !collector.solvers.is_empty());
    assert!(collector.solvers.iter().all(|solver| solver.runs.0.len() == SUITE.cases.len()));
}

#[cfg(test)]
mod tests {
    use std::fs;

    use proptest::prelude::*;

    use super::*;
    use crate::judge::Languages;
    use crate::package::read_package;
    use crate::snake::game::tests::seeded;
    use crate::snake::generate::open_recipe;
    use crate::snake::suite::{plan_of, read_file};
    use crate::suite::{Listing, Manifest};
    use crate::text::ToMessage;

    const OUTPUTS: &str = "3반\nSolver;case;output\r\n뱀;001-sample;9,0\n\"b\";2;\"1.234\"\n";
    const MANIFEST: &str =
        "case,family,seed,sha256,limits,ranges\na,random,1e3,0,n=9 x=200,n=2..5\n";
    const LANGUAGES: &str =
        "format = 1\n[language.c]\nrun = 'a \"{dir}\"'\ntime = { times = 2, plus = 1 }\n";

    /// Generates random bytes, or `sample` with a few bytes replaced, inserted or removed.
    fn damaged(sample: &'static [u8]) -> impl Strategy<Value = Vec<u8>> {
        let byte = prop_oneof![any::<u8>(), prop::sample::select(sample)];
        let edit = (any::<prop::sample::Index>(), 0..4usize, prop::collection::vec(byte, 0..4));
        let edited = prop::collection::vec(edit, 0..5).prop_map(|edits| {
            let mut bytes = sample.to_vec();
            for (position, removed_count, inserted) in edits {
                let start = position.index(bytes.len() + 1);
                bytes.splice(start..bytes.len().min(start + removed_count), inserted);
            }
            bytes
        });
        // One input in eight is entirely random.
        prop_oneof![1 => any::<Vec<u8>>(), 7 => edited]
    }

    /// Generates the name and the damaged content of the settings file of a problem package, in
    /// one of the online judges' formats or as baem's `subtasks.csv`.
    fn damaged_package_settings() -> impl Strategy<Value = (&'static str, Vec<u8>)> {
        let all = [
            ("subtasks.csv", "subtask,points,limits\na,20,k=0\n"),
            (
                "init.yml",
                "# baem-limits: boj\ntest_cases:\n- {points: 5, dependencies: [1], batched: [{in: 1.in}]}\n",
            ),
            (
                "config.yaml",
                "# baem-subtask-1: a: boj\nsubtasks:\n- {id: 1, score: 5, if: [1], cases: [{input: 1.in}]}\n",
            ),
            (
                "task.yaml",
                "infile: ''\noutfile: ''\nn_input: 1\nscore_type: GroupMin\nscore_type_parameters: [[5, 1], [5, '0+']]\n",
            ),
            (
                "problem.xml",
                r#"<problem><testset name="tests"><tests><test group="1" points="5"/></tests></testset></problem>"#,
            ),
        ];
        prop::sample::select(all.to_vec())
            .prop_flat_map(|(name, text)| (Just(name), damaged(text.as_bytes())))
    }

    /// Writes the bytes to a file, and checks that each error that `read` returns names that file.
    fn assert_errors_name_file(
        name: &str,
        bytes: &[u8],
        read: impl Fn(&Path) -> Vec<crate::files::FileError>,
    ) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        assert!(read(&path).iter().all(|error| error.to_message().to_string().contains(name)));
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn no_case_makes_the_reader_panic(bytes in damaged(include_bytes!("../cases/samples/1.in"))) {
            case(&bytes);
        }

        #[test]
        fn no_table_of_outputs_causes_a_panic(bytes in damaged(OUTPUTS.as_bytes())) {
            outputs(&bytes);
        }

        #[test]
        fn no_recipe_causes_a_panic(bytes in damaged(include_bytes!("../generators/large.toml"))) {
            assert_errors_name_file("a.toml", &bytes, |path| {
                Vec::from_iter(open_recipe(path, None, None).err())
            });
        }

        #[test]
        fn no_recipe_with_subtasks_causes_a_panic(
            bytes in damaged(include_bytes!("../examples/contest/recipe.toml"))
        ) {
            assert_errors_name_file("a.toml", &bytes, |path| {
                Vec::from_iter(open_recipe(path, None, None).err())
            });
        }

        #[test]
        fn no_settings_of_a_package_cause_a_panic((name, bytes) in damaged_package_settings()) {
            assert_errors_name_file(name, &bytes, |path| {
                fs::write(path.with_file_name("1.in"), "2 0 1 1 D").unwrap();
                Vec::from_iter(Listing::of(&[path.with_file_name("")], None, read_package).refusal)
            });
        }

        #[test]
        fn no_manifest_causes_a_panic(bytes in damaged(MANIFEST.as_bytes())) {
            assert_errors_name_file("a.csv", &bytes, |path| {
                Vec::from_iter(Manifest::open(path).and_then(|manifest| plan_of(&manifest)).err())
            });
        }

        #[test]
        fn no_language_file_causes_a_panic(bytes in damaged(LANGUAGES.as_bytes())) {
            assert_errors_name_file("a.toml", &bytes, |path| {
                Vec::from_iter(Languages::load(Some(path)).err())
            });
        }

        #[test]
        fn no_zip_causes_a_panic(bytes in damaged(include_bytes!("../tests/fixtures/from-windows.zip"))) {
            assert_errors_name_file("a.zip", &bytes, |path| {
                let listing = Listing::of(&[path.to_owned()], None, read_package);
                let unread = listing.cases.iter().filter_map(|file| read_file(file).err());
                unread.chain(listing.errors).collect()
            });
        }
    }
}
