# 한 반 채점: 제출물, 명단, 점수, 피드백.

RosterError =
    .NoHeader = `이름`, `학번`, `name`, `id`처럼 이름이나 학번 열이 있는 머리글 행이 없습니다
    .SeveralSheets = 학생 명단이 여러 시트({ $value })에 있습니다. 채울 시트만 따로 저장하세요
    .NoStudents = 머리글 아래에 학생이 없습니다
    .TooManyStudents = 명단의 학생이 { $max }명을 넘습니다
    .BadId = 학번: { $value }
    .RepeatedId = 같은 학번({ $id })이 { $line }번째 줄에도 있습니다
    .NoLmsId = 이 행에는 LMS의 식별자가 없습니다. 채점표를 다시 내려받으세요
    .BadMaximum = 만점을 읽을 수 없습니다: { $value }
    .NoMaximum = Moodle 채점표에는 성적 열과 최고 성적 열이 있어야 합니다. 과제의 채점 방식을 점수로 설정하세요
    .NoPointsPossible = Canvas 성적표에 이 과제의 `Points Possible`이 없어 점수를 환산할 수 없습니다
    .NoSuchColumn = { $name } 열이 없습니다. 있는 열: { $columns }
    .SeveralColumns = 점수를 넣을 수 있는 열이 여럿({ $value })입니다. `--grade-column`으로 하나를 지정하세요
    .NoAssignment = 과제 열이 없습니다. `--grade-column`으로 지정하세요
    .ColumnInUse = { $value } 열에는 점수를 넣을 수 없습니다

MatchDoubt =
    .NotOnRoster = { $entry }: 명단에 맞는 학생이 없습니다
    .SeveralStudents = { $entry }: 명단의 여러 학생({ $lines }번째 줄)과 맞아서 누구의 것으로도 치지 않습니다. 파일 이름에 올바른 학번을 넣으세요
    .OtherNumber = { $entry }: 명단 { $line }번째 줄과 이름은 같지만 학번이 달라서 누구의 것으로도 치지 않습니다
    .SeveralSubmissions = { $entry }: 다른 사람의 제출물에도 명단 { $line }번째 줄의 이름이 있어서 누구의 것으로도 치지 않습니다
    .MayBeTheirs = 이 학생의 제출물일 수 있지만 점수에 넣지 않았습니다: { $value }
    .SameName = 이름이 같은 제출물이 또 있습니다

GradeRemark =
    .Absent = 미제출
    .Others = 함께 제출한 파일: { $value }
    .Other = { $file } ({ $verdict }{ OPTIONAL($score, before: ", ", after: "점") })

VerdictName =
    .Of = { $code ->
        [AC] 맞았습니다!!
        [WA] 틀렸습니다
        [TLE] 시간 초과
        [MLE] 메모리 초과
        [OLE] 출력 초과
        [RE] 런타임 에러
        [CE] 컴파일 에러
       *[SKIP] 채점 불가
    }

GradebookWarning =
    .Replaced = 성적표에 있던 값을 바꿨습니다: { $earlier } → { $score }
    .Kept = 면제되었거나 채점된 제출물이 없는 학생이어서 성적표의 값({ $earlier })을 그대로 둡니다
    .NewColumn = 점수 열이 분명하지 않아 성적표에 `{ $value }` 열을 새로 만들었습니다. 다른 열은 `--grade-column`으로 지정하세요

FeedbackText =
    .Score = { $out_of }점 만점에 { $score }점
    .Passed = { n-cases } 중 { $passed }개 통과
    .SmallCase = 제출한 코드가 틀리는 작은 반례

ClassText =
    .Tally = { n-students }, { n-cases }: { $counts }.
    .About = { $student }: { $note }
    .NotGraded = { $student } 학생은 점수가 없습니다: { $note }
    .Late = 지각
    .Grades = 점수: { $value }
    .Gradebook = 성적표: { $value }
    .Feedback = 피드백: { $value }
