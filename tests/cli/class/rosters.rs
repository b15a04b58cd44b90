//! Tests reading rosters in the formats that people save, and the gradebook: the copy of the roster
//! in which baem fills in the marks.

use super::{PASSES_TWO_OF_FIVE, correct_source, env_with_five_cases};
use crate::support::{TestEnv, zip_of};
use crate::toolchains::have;

const GRADE: &str = "grade c --students --cases s --report r --roster list";

fn env_with_two_students() -> TestEnv {
    let env = env_with_five_cases();
    env.write("c/20260001_가나다.py", correct_source());
    env.write("c/라마바/a.py", PASSES_TWO_OF_FIVE);
    env
}

/// Returns an Excel workbook with these rows. A cell that looks like a number is stored as one.
fn workbook(rows: &[&[&str]]) -> Vec<u8> {
    let row = |(cells, line): (&&[&str], usize)| {
        let cells = cells.iter().zip('A'..).map(|(cell, column)| match cell.parse::<f64>() {
            Ok(_) => format!(r#"<c r="{column}{line}"><v>{cell}</v></c>"#),
            Err(_) => {
                format!(r#"<c r="{column}{line}" t="inlineStr"><is><t>{cell}</t></is></c>"#)
            }
        });
        format!(r#"<row r="{line}">{}</row>"#, cells.collect::<String>())
    };
    let rows: String = rows.iter().zip(1..).map(row).collect();
    let link = |kind: &str, target: &str| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            r#"<Relationships><Relationship Id="r1" Type="{kind}" Target="{target}"/></Relationships>"#
        )
    };
    zip_of(&[
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/1.xml")),
        (
            "xl/workbook.xml",
            r#"<workbook><sheets><sheet name="3반" r:id="r1"/></sheets></workbook>"#.into(),
        ),
        ("xl/worksheets/1.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ])
}

#[test]
fn every_roster_format_keeps_its_rows_and_gains_scores() {
    if !have("python") {
        return;
    }
    let env = env_with_two_students();
    let korean = "학번,이름,점수(10점)\r\n20260001,가나다,\r\n20260002,라마바,\r\n";
    let filled = "학번,이름,점수(10점)\n20260001,가나다,10\n20260002,라마바,4\n";
    let in_excel = workbook(&[
        &["학번", "이름", "점수(10점)"],
        &["2.0260001E7", "가나다"],
        &["20260002", "라마바"],
    ]);
    for (roster, flags, expected) in [
        (encoding_rs::EUC_KR.encode(korean).0.into_owned(), "", filled),
        (format!("sep=;\n{}", korean.replace(',', ";")).into(), "", filled),
        (in_excel, "", filled),
        (
            "3반 명단\n\n번호\t성 명\n1\t라마바\n2\t가나다\n3\t=1+1\n\t합계\n".into(),
            "",
            "3반 명단,,\n번호,성 명,score\n1,라마바,40\n2,가나다,100\n3,=1+1,0\n,합계,\n",
        ),
        (
            "name,id,HW 1,HW 2,max\nX,20260001,1,,\"7,5\"\n라마바,,2,,7.5\n".into(),
            "--grade-column 'hw 2'",
            "name,id,HW 1,HW 2,max\nX,20260001,1,7.5,\"7,5\"\n라마바,,2,3,7.5\n",
        ),
        (
            "학번,이름,점수\n-,-,\n20260002,라마바,\n".into(),
            "",
            "학번,이름,점수\n-,-,\n20260002,라마바,40\n",
        ),
        (
            "Student,ID,Section,A (1)\nPoints\u{A0}Possible,,,5\n라마바,7,a,\n".into(),
            "",
            "Student,ID,Section,A (1)\nPoints\u{A0}Possible,,,5\n라마바,7,a,2\n",
        ),
        // This is a worksheet of Moodle in a language whose column titles baem does not know.
        (
            "Id.,Nom,Statut,Note,Note max.,Modifié,Avis\n"
                .replace("Id.", "Identifiant")
                .into_bytes()
                .into_iter()
                .chain("Participant 7,가나다,,,\"20,00\",-,\n".bytes())
                .collect(),
            "",
            "Identifiant,Nom,Statut,Note,Note max.,Modifié,Avis\nParticipant 7,가나다,,20,\"20,00\",-,\n",
        ),
    ] as [(Vec<u8>, _, _); 8]
    {
        env.write("list", roster);
        env.baem(&format!("{GRADE} {flags}"), 1);
        assert_eq!(env.read("r/gradebook.csv"), expected);
        std::fs::remove_dir_all(env.path("r")).unwrap();
    }
}

#[test]
fn under_anonymous_marking_a_status_is_not_a_name() {
    if !have("python") {
        return;
    }
    let env = super::env_with_five_cases();
    env.write("c/Participant_7_assignsubmission_file/a.py", PASSES_TWO_OF_FIVE);
    env.write(
        "list",
        "Identifier,Status,Grade,Maximum Grade\nParticipant 7,Submitted,,20\nParticipant 8,No submission,,20\n",
    );
    env.baem(GRADE, 1);
    assert_eq!(env.rows("r/gradebook.csv", "Grade"), ["8", "0"]);
    assert_eq!(env.rows("r/grades.csv", "student id"), ["Participant 7", "8 8"]);
}

#[test]
fn existing_marks_and_comments_are_overwritten_only_on_request() {
    if !have("python") {
        return;
    }
    let env = env_with_two_students();
    env.write(
        "list",
        "이름,점수,비고\n가나다,90,\"잘함\n둘째 줄 [baem] old\"\n라마바,EX,\n사아자,70,구술\n",
    );
    env.baem(GRADE, 1)
        .stderr_has("list:2: the gradebook keeps your mark `90`, where baem would give 100");
    assert_eq!(env.read("r/gradebook.csv"), env.read("list"));

    env.baem(&format!("{GRADE} --overwrite-marks"), 1)
        .stderr_has("list:2: in the gradebook, 100 replaces `90`");
    let expected = "이름,점수,비고\n가나다,100,\"잘함\n둘째 줄\"\n라마바,EX,\n사아자,70,구술\n";
    assert_eq!(env.read("r/gradebook.csv"), expected);
}

#[test]
fn two_students_of_one_name_get_no_mark_and_are_reported() {
    if !have("python") {
        return;
    }
    let env = env_with_two_students();
    env.write("list", "학번,이름,점수\n20260002,라마바,\n20260003,라마바,\n");
    env.baem(GRADE, 1)
        .stdout_has("라마바  no-owner  suggested: 라마바 20260002 or 라마바 20260003")
        .stdout_has("20260001_가나다.py  no-owner\n    its name fits nobody on the roster");
    assert_eq!(env.read("r/gradebook.csv"), env.read("list"));
    assert_eq!(
        env.rows("r/grades.csv", "student id score verdict"),
        ["라마바 20260002  SKIP", "라마바 20260003  SKIP", "가나다 20260001  AC", "라마바   WA"]
    );
}

#[test]
fn ambiguous_roster_is_rejected_before_grading() {
    let env = env_with_two_students();
    let canvas = "Student,ID,Section,A (1),B (2)\nPoints Possible,,,1,(read only)\nX,5,a,,\n";
    for (roster, flags, expected_error) in [
        ("학번,이름\n2.02412E+11,가\n", "", "list:2: the id `2.02412E+11` may have lost digits"),
        ("학번\n12\n\n12\n", "", "list:4: the id `12` is also on line 2"),
        ("20260001,가\n", "", "list: has no header row"),
        ("이름\n", "", "list:1: there is no student"),
        ("name,score,grade\nx\n", "", "list:1: the marks could go into"),
        ("name,a\nx\n", "--grade-column b", "no column is named `b`; there are `name`, `a`"),
        ("name,a\nx\n", "--grade-column name", "`name` cannot take the marks"),
        (canvas, "--grade-column B", "`B (2)` cannot take the marks"),
        ("name,score (20)\nx\n", "--out-of 10", "list:1: the sheet's maximum is 20"),
        ("Identifier,Full name,Grade,Scale\nParticipant 1,x,,A\n", "", "graded by points"),
        ("name,max\nx,ten\n", "", "list:2: the maximum cannot be read"),
        ("PK\x03\x04", "", "list: cannot be read as a zip"),
    ] {
        env.write("list", roster);
        env.baem(&format!("{GRADE} {flags}"), 2).stderr_has(expected_error);
        assert!(!env.path("r").exists());
    }
}
