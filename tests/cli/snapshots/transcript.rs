//! Runs shell commands, records them with their output, and compares the record with a snapshot. In
//! the record, lines from stderr start with `!`.

use regex_lite::Regex;

use crate::support::{TestEnv, path_with_baem};

/// A regular expression for text that varies, and the fixed text that replaces it in a snapshot.
type Mask = (&'static str, &'static str);

/// Masks for values that vary between runs. Numbers are right-aligned, so their padding is masked
/// too.
const MEASUREMENT_MASKS: [Mask; 6] = [
    (r" +\d+ ms\b", "     # ms"),
    (r" +\d+\.\d MiB\b", "       # MiB"),
    (r",\d+,\d+,\d*,(?:fresh|warm),", ",#,#,#,[mode],"),
    (r"(,[A-Z]+,\d+,\d+),\d+,\d*,", "$1,#,#,"),
    (r"reports/\d{4}-[\w.-]+", "reports/[date]"),
    (r"\[temporary\]/[\w./-]+", "[temporary]/..."),
];

/// Masks for text that depends on the kernel or on the shell's resource limits.
const SYSTEM_MASKS: [Mask; 4] = [
    (r"! warning: on this system the sandbox is partial.*\n", ""),
    (r"! warning: `ulimit -Hs` limits the stack.*\n", ""),
    (r"(?m)^(sandbox|solvers_could),.*", "$1,[system]"),
    (r"(?m)^A solver could .*\n", ""),
];

/// The record of one test's commands, their output and their files.
pub struct Transcript {
    pub env: TestEnv,
    text: String,
    masks: Vec<Mask>,
}

impl Transcript {
    /// Starts a transcript in a folder that has the samples as the suite `s`.
    pub fn new() -> Self {
        let mut transcript = Self::without_system_masks();
        transcript.masks.extend(SYSTEM_MASKS);
        transcript
    }

    /// Starts a transcript without `SYSTEM_MASKS`. This is for tests that configure the sandbox and
    /// the stack limit themselves, so that their output is the same on every machine.
    pub fn without_system_masks() -> Self {
        Self { env: TestEnv::with_samples(), text: String::new(), masks: MEASUREMENT_MASKS.into() }
    }

    /// Adds a mask, which replaces each match of `pattern` in the whole transcript.
    pub fn mask(&mut self, pattern: &'static str, replacement: &'static str) {
        self.masks.push((pattern, replacement));
    }

    /// Writes a file, and records its content.
    pub fn given(&mut self, name: &str, content: &str) {
        self.env.write(name, content);
        self.text += &format!("# {name} holds {content:?}\n");
    }

    /// Writes shell scripts from (name, body) pairs, and records their bodies.
    pub fn scripts(&mut self, scripts: &[(&str, &str)]) {
        for (name, body) in scripts {
            self.env.script(name, body);
            self.text += &format!("# {name} runs: {body}\n");
        }
    }

    /// Runs each line in a new shell, and records its output. If the line mentions baem, its exit
    /// code is recorded too. Any other line must succeed.
    pub fn run(&mut self, lines: &str) {
        let path = path_with_baem();
        for line in lines.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let mut shell = self.env.program("sh");
            shell.args(["-c", line]).env("PATH", &path);
            // Fix the width and the locale, which affect help wrapping and the error messages of
            // tools.
            shell.env("COLUMNS", "100").env("LC_ALL", "C.UTF-8");
            let output = shell.env_remove("BAEM_CACHE_SIZE").output().unwrap();
            self.text += &format!("$ {line}\n");
            self.record("", &output.stdout);
            self.record("! ", &output.stderr);
            if line.contains("baem") {
                self.text += &format!("[exit {}]\n\n", output.status.code().unwrap());
            } else {
                assert!(output.status.success(), "{line}: {output:?}");
            }
        }
    }

    /// Records the names of the files in `folder`.
    pub fn list(&mut self, folder: &str) {
        let names = self.env.names(folder).join(" ");
        self.text += &format!("--- files in {folder}\n{names}\n\n");
    }

    /// Records the contents of the files. For an HTML page, records only its text.
    pub fn show(&mut self, files: &str) {
        for file in files.split(' ') {
            let content = self.env.read(file);
            self.text += &format!("--- {file}\n");
            if file.ends_with(".html") {
                self.text += &page_text(&content);
            } else {
                self.record("", content.as_bytes());
            }
            self.text += "\n";
        }
    }

    /// Lists a report folder and records each file, except baem's internal files.
    pub fn report(&mut self, folder: &str) {
        self.list(folder);
        for name in self.env.names(folder) {
            if !["resume.journal", "shard.jsonl", ".written-by-baem"].contains(&name.as_str()) {
                self.show(&format!("{folder}/{name}"));
            }
        }
    }

    /// Compares the record with `expected/NAME.snap`.
    pub fn check(self, name: &str) {
        let mut text = self.text;
        for (folder, label) in [
            (self.env.path("").as_path(), "[work]"),
            (self.env.temporary.path(), "[temporary]"),
            (self.env.cache.path(), "[cache]"),
        ] {
            for spelling in [&folder.canonicalize().unwrap(), folder] {
                text = text.replace(spelling.to_str().unwrap().trim_end_matches('/'), label);
            }
        }
        insta::with_settings!({
            filters => self.masks,
            snapshot_path => "expected",
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, { insta::assert_snapshot!(name, text) });
    }

    /// Records output, with `prefix` before each line. A byte-order mark, a carriage return and a
    /// missing final newline are written as visible markers, since the snapshot comparison or an
    /// editor would lose them.
    fn record(&mut self, prefix: &str, bytes: &[u8]) {
        let text = std::str::from_utf8(bytes).unwrap();
        let text = text.replace('\u{FEFF}', "[BOM]").replace('\r', "[CR]");
        for line in text.split_inclusive('\n') {
            self.text += prefix;
            self.text += line;
            if !line.ends_with('\n') {
                self.text += "[no newline]\n";
            }
        }
    }
}

/// Returns the JSON data that is embedded in an HTML page.
pub fn page_json(page: &str) -> &str {
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    rest.split_once("</script>").unwrap().0
}

/// Returns the text that a page shows if scripts are off, with a line for each paragraph or row, so
/// that a difference is easy to find. The boards are left out.
fn page_text(page: &str) -> String {
    let replace = |text: &str, pattern: &str, replacement: &str| {
        Regex::new(pattern).unwrap().replace_all(text, replacement).into_owned()
    };
    let text = replace(page, r"(?s)^.*<body>|</main>.*$|<svg.*?</svg>", "");
    // Times and sizes vary between runs.
    let text = replace(&text, r#"(data-title="(?:CPU|Memory)[^>]*>)\d*"#, "$1#");
    let text = replace(&text, r"</(?:h\d|p|li|tr|dd|pre|figcaption)>", "\n");
    let text = replace(&text, r"</(?:td|th|dt|span|button)>", " ");
    let text = replace(&text, r"<[^>]*>", "");
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| format!("{line}\n")).collect()
}
