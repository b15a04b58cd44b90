//! Tests late penalties, Excel workbooks, copied programs, and the teacher's additions to the
//! gradebook.

use std::io::{Cursor, Read};

use super::{PASSES_TWO_OF_FIVE, correct_source, env_with_five_cases};
use crate::support::{TestEnv, repository_path};
use crate::toolchains::have;

const GRADE: &str = "grade c --students --cases s --report r";

fn env_with_two_students() -> TestEnv {
    let env = env_with_five_cases();
    env.write("c/20260001_가나다.py", correct_source());
    env.write("c/20260002_라마바.py", PASSES_TWO_OF_FIVE);
    env
}

/// Returns the name and the content of each file in a zip.
fn files_in_zip(bytes: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let files = (0..zip.len()).map(|index| {
        let mut file = zip.by_index(index).unwrap();
        let mut content = Vec::new();
        file.read_to_end(&mut content).unwrap();
        (String::from_utf8_lossy(file.name_raw()).into_owned(), content)
    });
    files.collect()
}

#[test]
fn a_late_student_sees_the_points_earned_and_the_penalty() {
    if !have("python") {
        return;
    }
    let env = env_with_two_students();
    env.write(
        "list.csv",
        "학번,이름,점수(20),비고,지각\n20260001,가나다,,,2\n20260002,라마바,,,\n",
    );
    env.baem(&format!("{GRADE} --roster list.csv --late-penalty 20%/day --feedback"), 1);

    let columns = "score late earned penalty days_late mark";
    assert_eq!(env.rows("r/grades.csv", columns), ["100 yes 20 8 2 12", "40  8   8"]);
    let sentence = "earned 20, and the late penalty of 40% for 2 days takes 8, so the mark is 12";
    assert_eq!(
        env.rows("r/gradebook.csv", "점수(20) 비고")[0],
        format!("12 [baem] the work {sentence}")
    );
    assert!(env.read("r/feedback/20260001_가나다.html").contains(sentence));

    env.baem(&format!("{GRADE} --roster list.csv --resume"), 1)
        .stderr_has("to keep it, give `--late-penalty 20%/day`");
}

#[test]
fn late_work_noted_only_in_the_gradebook_is_never_ignored() {
    if !have("python") {
        return;
    }
    let env = env_with_two_students();
    env.write("list.csv", "학번,이름,점수,지각\n20260001,가나다,,\n20260002,라마바,,\n");
    let job = format!("{GRADE} --roster list.csv --late-penalty 20%/day --resume");
    env.baem(&job, 1);

    env.write(
        "r/gradebook.csv",
        env.read("r/gradebook.csv").replace("가나다,100,", "가나다,100,2"),
    );
    env.baem(&job, 2).stderr_has("differs from the roster on late work (1 student: 가나다)");

    env.write("list.csv", env.read("list.csv").replace("가나다,,", "가나다,,2"));
    env.baem(&job, 1);
    assert_eq!(env.rows("r/grades.csv", "mark"), ["60", "40"]);
}

/// The fixture has three sheets, with formulas, styles, merged cells, a validation rule, a note and
/// a chart. Its stored totals were computed while the marks were empty, so they are right only if
/// LibreOffice recomputes them.
#[test]
fn libreoffice_recomputes_the_totals_of_a_filled_workbook() {
    if !have("python") || !have("libreoffice") {
        return;
    }
    let env = env_with_two_students();
    let original = std::fs::read(repository_path("tests/fixtures/department.xlsx")).unwrap();
    env.write("list.xlsx", &original);
    env.baem(&format!("{GRADE} --roster list.xlsx"), 1).stdout_has("Gradebook: r/gradebook.xlsx");

    let before = files_in_zip(&original);
    let after = files_in_zip(&std::fs::read(env.path("r/gradebook.xlsx")).unwrap());
    assert_eq!(before.len(), after.len());
    let changed = before.iter().filter(|part| !after.contains(part)).map(|(name, _)| name.as_str());
    let mut changed: Vec<&str> = changed.collect();
    changed.sort();
    assert_eq!(
        changed,
        ["xl/workbook.xml", "xl/worksheets/sheet2.xml", "xl/worksheets/sheet3.xml"]
    );
    assert!(env.read("r/gradebook.csv").contains("\n20260001,가나다,33,20,,\n"));

    // The options of the filter ask for commas, quotes, UTF-8, cells as shown, and a file for each
    // sheet.
    let filter = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,true,false,false,-1";
    let mut convert = env.program("soffice");
    convert.arg(format!("-env:UserInstallation=file://{}", env.path("profile").display()));
    convert.args(["--headless", "--convert-to", filter, "--outdir", "opened", "r/gradebook.xlsx"]);
    assert!(convert.output().unwrap().status.success());

    let marks = env.read("opened/gradebook-성적.csv");
    for row in [
        "20260001,가나다,33,20,53,\n",
        "20260002,라마바,34,8,42,[baem]",
        "00000512,사아자,35,0,35,",
    ] {
        assert!(marks.contains(row), "no {row} in {marks}");
    }
    assert!(env.read("opened/gradebook-통계.csv").starts_with("총합,130"));
}

#[test]
fn copied_programs_are_reported_and_sources_are_written_in_utf_8() {
    if !have("python") {
        return;
    }
    let env = env_with_two_students();
    let copy = format!("# 직접 풀었습니다\n{}", correct_source().replace("body", "snake"));
    env.write("c/20260003_사아자/뱀.py", encoding_rs::EUC_KR.encode(&copy).0);
    env.baem(&format!("{GRADE} --sources --feedback"), 1)
        .stdout_has("2 students handed in the same program");

    assert_eq!(
        env.rows("r/grades.csv", "mark same_as"),
        ["100 사아자 20260003", "40", "100 가나다 20260001"]
    );
    assert!(env.read("r/report.html").contains("the same as that of 사아자"));
    assert!(!env.read("r/feedback/20260001_가나다.html").contains("사아자"));
    assert_eq!(env.names("r/sources").len(), 3);
    assert_eq!(env.read("r/sources/3-사아자-20260003/뱀.py"), copy);
}

#[test]
fn a_column_and_a_row_that_the_teacher_adds_to_the_gradebook_stay() {
    if !have("python") {
        return;
    }
    let env = env_with_two_students();
    let grade = format!("{GRADE} --roster list.csv --resume");
    env.write("list.csv", "학번,이름,점수\n20260001,가나다,\n20260002,라마바,\n");
    env.baem(&grade, 1);

    let sorted =
        "학번,면담,이름,점수\n20260009,,청강생,70\n20260002,3/5,라마바,40\n20260001,,가나다,100\n";
    env.write("r/gradebook.csv", sorted);
    for _ in 0..2 {
        env.baem(&grade, 1);
        let expected = "학번,이름,점수,면담\n20260001,가나다,100,\n20260002,라마바,40,3/5\n20260009,청강생,70,\n";
        assert_eq!(env.read("r/gradebook.csv"), expected);
    }

    env.write("list.csv", env.read("r/gradebook.csv"));
    env.baem(&grade, 1);
    assert_eq!(env.read("r/gradebook.csv"), env.read("list.csv"));
}
