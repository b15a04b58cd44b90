//! Tests that a file gives the same result however an editor or a spreadsheet saved it.

use encoding_rs::EUC_KR;

use crate::support::{APPLE_IN_ROW_0, SAMPLE, TestEnv, zip_of};

/// Returns `text` in each encoding and whitespace style that an editor may save, with a name for
/// each.
fn saved_forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = text.replace('\n', "\r\n");
    let with_bom = format!("\u{FEFF}{windows}");
    let utf16 = |order: fn(u16) -> [u8; 2]| with_bom.encode_utf16().flat_map(order).collect();
    vec![
        ("no final newline", text.trim_end().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("trailing spaces", text.replace('\n', "  \n").into()),
        ("blank lines", format!("\n{}", text.replace('\n', "\n\n")).into()),
        ("tabs", text.replace(' ', "\t").into()),
        ("no-break spaces", text.replace(' ', "\u{A0}").replace('\n', "\u{A0}\n").into()),
        ("CP949", EUC_KR.encode(&windows).0.into()),
        ("UTF-16", utf16(u16::to_le_bytes)),
        ("UTF-16, big-endian", utf16(u16::to_be_bytes)),
        ("BOM", with_bom.into()),
        ("CRLF", windows.into()),
    ]
}

#[test]
fn cases_answers_and_outputs_are_read_in_every_saved_form() {
    let env = TestEnv::new();
    // People paste a sample as it is, as comment lines, or with its Korean heading from the
    // problem's page. `kind` is the word in that heading for input or output.
    let pasted_forms = |text: &str, kind: &str| {
        let commented = text.lines().map(|line| format!("# {line}\n")).collect();
        let texts = [text.to_owned(), commented, format!("예제 {kind} 1\n{text}")];
        texts.map(|text| saved_forms(&text)).concat()
    };
    let forms = pasted_forms(SAMPLE, "입력").into_iter().zip(pasted_forms("9\n", "출력"));
    for (number, ((form, case), (_, answer))) in forms.enumerate() {
        env.write(&format!("s/{number} {form}.in"), case);
        env.write(&format!("s/{number} {form}.ans"), &answer);
        env.write(&format!("o/{number} {form}.out"), answer);
    }
    assert_eq!(env.baem("diff o --cases s --report r", 0).stderr, "");
    assert_eq!(env.rows("r/runs.csv", "verdict expected"), ["AC 9"; 33]);
    env.baem("validate --fix s", 0);
    let files = env.files("s").into_iter();
    let mut inputs = files.filter(|(name, _)| name.ends_with(".in"));
    assert!(inputs.all(|(_, content)| content == SAMPLE.as_bytes()));
}

#[test]
fn csv_files_of_outputs_are_read_in_every_saved_form() {
    let env = TestEnv::new();
    env.write("s/01.in", SAMPLE);
    env.write("s/뱀.in", SAMPLE);
    for table in [
        "solver,case,output\n가,01,9\n가,뱀,8\n",
        "Output;CASE;Solver\n9,0;1;가\n;;\n8,0;뱀;가\n",
        "3반 결과\n\nsolver\tcase\toutput\n가\t1.0\t9.0\n가\t뱀.out\t8\n",
    ] {
        for (form, bytes) in saved_forms(table) {
            env.write("o.csv", bytes);
            let printed = env.baem("diff o.csv --cases s --report r", 1);
            let rows = env.rows("r/runs.csv", "solver case verdict actual");
            assert_eq!(rows, ["가 01 AC 9", "가 뱀 WA 8"], "{form}: {table}");
            assert_eq!(printed.stderr, "");
        }
    }
}

#[test]
fn recipes_for_gen_are_read_in_every_saved_form() {
    let env = TestEnv::new();
    let recipe = "# 작은 판\nformat = 1\n[[cases]]\nfamily = 'random'\ncount = 2\nn = '3..5'\n";
    env.write("a.toml", recipe);
    env.baem("gen a.toml --out clean", 0);
    for (form, bytes) in saved_forms(recipe) {
        env.write("a.toml", bytes);
        env.baem("gen a.toml --out saved --force", 0);
        assert_eq!(env.files("saved"), env.files("clean"), "{form}");
    }
}

#[test]
fn a_glob_matches_a_name_in_the_decomposed_unicode_of_macos() {
    let env = TestEnv::with_samples();
    env.write("class/\u{1107}\u{1162}\u{11B7}.swift", "");
    env.write("class/other.swift", "");
    env.baem("grade class --include '뱀*' --cases s", 2).stderr_has("1 solver skipped");
}

#[test]
fn a_zip_can_be_used_as_a_suite() {
    let env = TestEnv::new();
    env.write("w.ZIP", include_bytes!("../fixtures/from-windows.zip"));
    env.script("nine", "echo 9");
    env.baem("grade nine --cases w.ZIP --report r", 1).stdout_has("w.ZIP/더/2.IN");
    assert_eq!(env.rows("r/runs.csv", "case verdict"), ["더/2 WA", "뱀 1 AC"]);
    env.baem("solve w.ZIP", 0).stdout_has("뱀 1,9,");
    env.baem("validate --fix w.ZIP", 2).stderr_has("w.ZIP/뱀 1.in: cannot be written in a zip");
    let manifest = "case,family,seed,sha256,limits,ranges\n1,random,0,0,large,\n";
    env.write("a.zip", zip_of(&[("1.in", "500 0 1 1 D"), ("manifest.csv", manifest)]));
    env.baem("solve a.zip", 0).stdout_has("1,501,");
}

#[test]
fn a_bad_zip_is_refused_with_its_cause() {
    let env = TestEnv::new();
    // This makes a zip whose table of contents states `size` as the unpacked size of each file.
    let zip_with_declared_size = |size: u32, files: usize| {
        let names: Vec<_> = (0..files).map(|number| format!("{number}.in")).collect();
        let mut zip = zip_of(&Vec::from_iter(names.iter().map(|name| (name.as_str(), SAMPLE))));
        for start in 0..zip.len() {
            // Each entry in the zip's table of contents starts with this signature, and has the
            // file's unpacked size at offset 24.
            if zip[start..].starts_with(b"PK\x01\x02") {
                zip[start + 24..start + 28].copy_from_slice(&size.to_le_bytes());
            }
        }
        zip
    };
    // The zip writer refuses duplicate names, so rename `2.in` to `1.in` in the finished bytes.
    let mut with_duplicate_name = zip_of(&[("1.in", SAMPLE), ("2.in", SAMPLE)]);
    while let Some(name) = with_duplicate_name.windows(4).position(|bytes| bytes == b"2.in") {
        with_duplicate_name[name] = b'1';
    }
    for (zip, cause) in [
        (with_duplicate_name, "a.zip: holds 1.in twice"),
        (SAMPLE.into(), "a.zip: cannot be read as a zip"),
        (zip_of(&[("notes.txt", "")]), "a.zip: holds no case"),
        (zip_of(&[("1.in", APPLE_IN_ROW_0)]), "a.zip/1.in:4: apple row 0"),
        (zip_of(&[("1.in", SAMPLE), ("1.out", "8")]), "a.zip/1.out:1: the suite's answer"),
        (zip_of(&[("../1.in", SAMPLE)]), "leads out of the zip"),
        (zip_of(&[("1.in", SAMPLE), ("./1.in", SAMPLE)]), "holds ./1.in twice"),
        (zip_with_declared_size(300 << 20, 1), "0.in unpacks to more than 256 MiB"),
        (zip_with_declared_size(250 << 20, 17), "a.zip: unpacks to more than 4 GiB"),
        (zip_with_declared_size(5, 1), "a.zip/0.in: "),
    ] {
        env.write("a.zip", zip);
        env.baem("export --format flat --cases a.zip --out p", 2).stderr_has(cause);
    }
}
