# 한 반 채점: 명단, 제출물의 주인, 보류한 성적, 결정, 피드백.

RosterError =
    .NoHeader = 머리글 행을 찾지 못했습니다. `이름`, `학번`, `name`, `id` 같은 이름 열이나 학번 열이 있어야 합니다
    .SeveralSheets = 학생 명단이 여러 시트({ $value })에 있습니다. 채울 시트를 `--sheet`로 지정하세요
    .NoSuchSheet = { $name } 시트가 없습니다. 있는 시트: { $sheets }
    .NoSheets = CSV 파일에는 시트가 없습니다. `--sheet`를 빼세요
    .Uncomputed = { $value } 셀에 있는 수식의 계산 결과가 파일에 없습니다. 스프레드시트에서 열어 그 셀을 확인한 뒤 저장하세요
    .NoStudents = 머리글 아래에 학생이 없습니다
    .TooManyStudents = 명단의 학생이 { $max }명을 넘습니다
    .BadId = 학번: { $value }
    .RepeatedId = 같은 학번({ $id })이 { $line }번째 줄에도 있습니다
    .TwoStudentsInRow = 한 행에 { $value } 값이 둘 있습니다. 한 행에 한 명씩 적으세요
    .NoLmsId = 이 행에는 LMS의 식별자가 없습니다. 채점표를 다시 내려받으세요
    .BadMaximum = 만점을 읽을 수 없습니다: { $value }
    .OtherMaximum = 명단의 만점은 { $stated }점인데 `--out-of`에는 { $typed }점을 지정했습니다
    .NotByPoints = Moodle 채점표에 점수로 매기는 성적 열이 없습니다. 과제의 채점 방식을 점수로 설정하세요
    .NoSuchColumn = { $name } 열이 없습니다. 있는 열: { $columns }
    .SeveralColumns = 성적을 넣을 수 있는 열이 여럿({ $value })입니다. `--grade-column`으로 하나를 지정하세요
    .NoAssignment = 과제 열이 없습니다. `--grade-column`으로 지정하세요
    .UnconfirmedColumn = { $value } 열이 이 과제의 열인지 알 수 없습니다. 성적을 넣을 열을 `--grade-column`으로 지정하세요
    .ColumnInUse = { $value } 열에는 성적을 넣을 수 없습니다

UnknownMaximum =
    .NotOnSheet = 명단에 적혀 있지 않음
    .Several = 명단에 여러 값이 있음: { $value }
    .OnlyAShare = 열 제목 { $value }의 숫자가 반영 비율인지 만점인지 알 수 없음
    .ExceededBy = { $line }번째 줄의 성적 { $mark }점이 { $maximum }점보다 높음
    .StatedElsewhere = 명단에 적힌 { $value }의 숫자가 이 과제의 만점인지 알 수 없음
    .OtherScale = { $value } 열의 성적이 100점 만점으로 보이지 않음

CellObstacle =
    .Formula = 성적 칸에 수식이 있어 덮어쓰지 않습니다. 칸을 비우거나 성적을 직접 결정하세요
    .Merged = 성적 칸이 다른 칸과 병합되어 있습니다. 병합을 풀거나 성적을 직접 결정하세요
    .Dash = 성적 칸에 적힌 `-`가 채점 대상이 아니라는 뜻일 수 있습니다. 칸을 비우거나 성적을 직접 결정하세요

WorkbookError =
    .Unreadable = .xlsx 통합 문서로 읽을 수 없습니다({ $value }). 스프레드시트에서 열어 다시 저장하세요
    .MissingPart = 통합 문서의 일부({ $value })가 없습니다. 스프레드시트에서 열어 다시 저장하세요
    .NotAWorkbook = 서식 파일이나 추가 기능 파일입니다. .xlsx로 저장하세요
    .TooLong = { $value } 셀에 넣을 글이 한 셀에 담을 수 있는 길이를 넘습니다
    .Differs = { $sheet } 시트의 { $cell } 셀에 의도와 다른 값이 표시됩니다. 셀 서식을 확인하세요

WorkbookWarning =
    .NoCopy = 통합 문서를 그대로 복사할 수 없어 성적을 gradebook.csv에만 적었습니다: { $value }
    .CellLeft = { $value } 셀은 수식이 있거나 병합되어 있어 새 내용을 gradebook.csv에만 적었습니다

PenaltyError =
    .Malformed = 감점 비율로 읽을 수 없습니다: { $value }. `20%`나 `20%/day`처럼 100% 이하의 비율을 적으세요
    .NoLatenessKnown = 누가 늦게 냈는지 알 수 있는 정보가 없습니다. 명단이나 결정 파일에 늦은 날수를 적은 `late` 열을 넣거나, 늦게 낸 제출물을 `지각` 폴더에 모으세요

NamingError =
    .UnknownPlaceholder = 패턴에 쓸 수 없는 표현입니다: { $value }. {"{"}id{"}"}, {"{"}name{"}"}, {"{"}file{"}"}, *만 쓸 수 있습니다
    .RepeatedPlaceholder = 패턴에 같은 표현이 두 번 나옵니다: { $value }
    .NobodyNamed = `moodle`, `canvas`, `blackboard`, `plain` 중 하나를 쓰거나, {"{"}id{"}"} 또는 {"{"}name{"}"}이 들어간 패턴을 쓰세요
    .FitsNothing = 이 규칙에 맞는 제출물이 없습니다. 첫 제출물의 이름: { $example }

ClassFlagError =
    .OutOfNothing = 만점은 0보다 커야 합니다

Hold =
    .NoOwner = { $value }
    .MayBeTheirs = 이 학생의 것일 수 있지만 성적에 넣지 않은 제출물이 있습니다: { $value }
    .NamesAnother = 점수가 가장 높은 프로그램({ $file })에 다른 학생의 이름이나 학번이 붙어 있습니다
    .PassedOver = 인정한 프로그램보다 점수가 높은 프로그램({ $file })이 있고, 나중에 낸 것일 수 있습니다. 채점할 프로그램을 지정하세요
    .SameId = 이름은 다른데 학번이 같은 제출물이 또 있습니다
    .SameName = 이름이 같은 제출물이 또 있는데 같은 학생이 냈는지 알 수 없습니다
    .NamedInWork = 이 학생의 제출물은 없지만 다른 제출물({ $file }) 안에 이름이나 학번이 적혀 있습니다
    .NotInDownload = 채점표에는 제출 기록({ $value })이 있는데 내려받은 파일에는 이 학생의 제출물이 없습니다
    .RemarkOnSheet = 내려받은 파일에 이 학생의 제출물이 없지만 명단에 메모({ $value })가 있습니다
    .NoProgram = 프로그램을 찾지 못했습니다: { $value }
    .Unread = 읽지 못한 파일에 프로그램이 있을 수 있습니다: { $value }
    .NotRun = 끝까지 채점하지 못한 프로그램이 있습니다: { $value }
    .Readme = 점수가 가장 높은 프로그램이 문서({ $file }) 안에 인용된 코드로만 있습니다
    .SharedFile = 점수가 가장 높은 프로그램({ $file })이 다른 제출물 { $others }개에도 있어서 배포된 파일일 수 있습니다
    .Example = 점수가 가장 높은 프로그램({ $file })은 이름으로 보아 배포된 예제나 참고 자료일 수 있고, 점수가 더 낮은 프로그램이 따로 있습니다
    .Draft = 채점표의 상태({ $value })로 보아 아직 초안일 수 있습니다
    .UnknownMaximum = 만점을 알 수 없습니다({ $value }). `--out-of`로 지정하세요
    .FailsUnseen = 공개된 케이스는 통과하지만 새로 만든 케이스는 대부분 틀립니다: { $file }
    .Locked = 채점표에서 성적 변경이 잠겨 있어 Moodle이 이 행을 건너뜁니다
    .CrossedOut = 제출물이 없고 명단의 행이 숨겨져 있거나 취소선이 있어 수강을 취소한 학생일 수 있습니다
    .SectionAbsent = 내려받은 파일에 이 반({ $value }) 학생의 제출물이 하나도 없습니다
    .MayBeNoStudent = 학번도 제출물도 없어서 학생이 아닌 행일 수 있습니다
    .RemarkOnMark = 명단의 메모({ $value })로 보아 채점 결과와 다른 성적을 주어야 할 수 있습니다
    .CellInUse = { $value }
    .CellOrder = 노트북의 셀을 위에서 아래로 실행할 때보다 다른 순서로 실행할 때({ $file }) 점수가 더 높습니다
    .MayBeLate = 지각 감점 대상인지 알 수 없습니다({ $value }). `late` 열에 늦은 날수나 `excused`를 적으세요
    .UnknownDaysLate = 늦게 냈지만 며칠 늦었는지 알 수 없습니다({ $value }). `late` 열에 늦은 날수나 `excused`를 적으세요
    .MayHaveBegunDay = Moodle의 상태({ $status })에는 한 시간 미만이 생략되어 있어 { $day }일째가 이미 시작되었을 가능성이 큽니다. `late` 열에 감점할 날수나 `excused`를 적으세요

OwnerDoubt =
    .NotOnRoster = 제출물의 이름과 확실히 일치하는 학생이 명단에 없습니다
    .NoSuchTeam = 채점표에 이 이름의 모둠이 없습니다
    .SeveralStudents = 제출물의 이름이 명단의 여러 학생({ $value }번째 줄)과 일치합니다
    .OtherId = 명단 { $line }번째 줄과 이름은 같지만 학번이나 ID가 다릅니다
    .OtherName = 명단 { $line }번째 줄과 학번이나 ID는 같지만 이름이 다릅니다
    .IdMayBeMistyped = 명단 { $line }번째 줄의 학번만 적혀 있습니다. 그 학생은 다른 제출물이 있고, 학번이 비슷한 학생은 제출물이 없습니다
    .IdByChance = 명단 { $line }번째 줄의 학번이나 ID가 파일 이름에 우연히 들어갔을 수 있습니다
    .RivalHandIn = 이름이 다른 제출물도 명단 { $line }번째 줄의 학생과 일치하는데, 같은 사람이 냈는지 알 수 없습니다

DecisionError =
    .NoHeader = 머리글 행을 찾지 못했습니다. `student`나 `id` 열이 있어야 하고, `file`, `mark`, `comment`, `late` 열 중 하나 이상도 있어야 합니다
    .NoStudent = 성적, 코멘트 또는 `late` 값이 있는데 `student`와 `id`가 모두 비어 있습니다
    .BadId = 학번: { $value }
    .BadMark = 성적은 숫자나 `EX`여야 합니다: { $value }
    .BadLateness = `late`에는 늦은 날수(정수), `yes`, `no`, `excused` 중 하나를 적어야 합니다: { $value }
    .AboveMaximum = 성적 { $mark }점이 성적표의 만점 { $maximum }점보다 높습니다
    .NoSuchId = 학번이나 ID가 { $value }인 학생이 없습니다
    .NoSuchName = 이름이 { $value }인 학생이 없습니다
    .OtherName = 학번이나 ID가 { $id }인 학생은 { $name } 학생이 아닙니다
    .SeveralStudents = { $value }에 맞는 학생이 여럿입니다. `student`와 `id`를 모두 적으세요
    .NoSuchFile = 내려받은 파일 중에 없습니다: { $value }
    .SeveralSheets = 결정이 적힌 시트가 여러 개입니다({ $value }). 한 시트에 모으거나 나머지 시트를 숨기세요
    .NoSuchProgram = { $file }에는 이 학생의 프로그램이 없습니다. 찾은 프로그램: { $programs }
    .SecondMark = { $path }:{ $line }에 이 학생의 성적이 다르게 적혀 있습니다. 행을 추가하지 말고 그 행을 고치세요
    .SecondLateness = { $path }:{ $line }에 이 학생의 `late` 값이 다르게 적혀 있습니다

EarlierReport =
    .ContainsMarks = 이 명령을 실행하면 여기에 있는 한 반의 성적이 지워집니다. `--report`에 다른 폴더를 지정하세요
    .NeedsRoster = `--roster` 없이 실행하면 여기에 있는 성적표가 지워집니다. 명단을 지정하거나 `--report`에 다른 폴더를 지정하세요
    .LacksWork = 이번 실행에 빠진 제출물의 성적이 들어 있습니다({ n-students }: { $first }). 반 전체를 채점하거나 `--report`에 다른 폴더를 지정하세요
    .DecisionsAreOutput = 실행할 때마다 새로 쓰는 파일이라 결정을 적어 둘 수 없습니다. 복사한 뒤 그 복사본을 지정하세요
    .DecisionsDropped = 지난 실행에서 따른 이 파일의 결정이 이번에는 빠졌습니다({ n-students }: { $first }). 유지하려면 `--decisions`로 지정하세요
    .ReviewNotGiven = 내용이 수정되었지만 `--decisions`로 지정하기 전에는 반영되지 않습니다
    .PenaltyDropped = 지난 실행에서 적용한 지각 감점이 이번에는 빠졌습니다. 유지하려면 `--late-penalty { $value }` 옵션을 붙이세요
    .EditsUnreadable = 수정한 성적표를 읽을 수 없어 수정 내용을 새 성적표에 옮기지 못했습니다: { $value }
    .WorkbookEdited = 수정한 내용 중 성적과 코멘트만 새 통합 문서로 옮깁니다. 다른 수정도 유지하려면 수정한 파일을 `--roster`로 지정하세요
    .EditsInDatedReport = 직접 수정한 내용이 있습니다. 수정 내용을 유지하려면 `--report { $value }` 옵션을 붙이고, 다른 과제라면 `--report`에 새 폴더를 지정하세요
    .EditsInOtherColumn = 직접 수정한 성적표의 성적 열은 { $earlier }인데 이번에는 { $now } 열을 채웁니다. 수정 내용을 유지하려면 열 제목을 되돌리고, 아니면 `--report`에 새 폴더를 지정하세요
    .LatenessNotInRoster = 지각 기록이 명단과 다릅니다({ n-students }: { $first }). 지각 감점에는 이 파일을 쓰지 않으니, 두 파일을 똑같이 고치거나 결정 파일의 `late` 열에 적으세요

ClassCommandText =
    .NeedsTimeLimit = 패키지에 시간 제한이 없어 성적을 매길 수 없습니다. `--time-limit`으로 지정하세요
    .EarlierReportStays = 이번 실행이 끝나지 않아서 { $value }의 완성된 보고서를 그대로 둡니다

GradeRemark =
    .Absent = 제출한 파일이 없습니다
    .Others = 함께 제출한 다른 프로그램도 있습니다: { $value }
    .Other = { $file } ({ verdict-name }{ OPTIONAL($score, before: ", ", after: "점") })
    .Decided = 결정 파일에 적은 성적입니다
    .OnSheet = 명단에 직접 적은 성적입니다{ OPTIONAL($earned, before: "(baem의 채점 결과는 ", after: "점)") }
    .Late = 지각으로 { $earned }점에서 { $percent }%({ $points }점)를 감점해 성적은 { $mark }점입니다
    .LatenessExcused = 늦게 냈지만 지각 감점은 면제되었습니다
    .DaysLate = { $days }일 지각으로 { $earned }점에서 { $percent }%({ $points }점)를 감점해 성적은 { $mark }점입니다
    .SameAs = 같은 프로그램을 낸 학생이 있습니다: { $value }

ReviewText =
    .WouldEarn = 그대로 채점하면 { $value }점입니다

VerdictName =
    .Of = { $code ->
        [AC] 맞았습니다!!
        [WA] 틀렸습니다
        [TLE] 시간 초과
        [MLE] 메모리 초과
        [OLE] 출력 초과
        [RE] 런타임 에러
        [CE] 컴파일 에러
        [MISSING] 미제출
       *[SKIP] 채점 불가
    }

GradebookWarning =
    .Replaced = 성적표에 있던 값을 바꿨습니다: { $earlier } → { $mark }
    .Kept = 직접 적은 성적({ $earlier })을 그대로 둡니다. baem의 채점 결과는 { $mark }점입니다
    .OldComment = 예전 `[baem]` 코멘트 뒤에 직접 쓴 내용이 있을 수 있어 그대로 둡니다. 덮어쓰려면 `--overwrite-marks`를 붙이세요
    .NewColumn = 성적 열이 분명하지 않아 성적표에 `{ $value }` 열을 새로 만들었습니다. 다른 열은 `--grade-column`으로 지정하세요
    .DashesFilled = `-`가 적혀 있던 칸 { $value }개에 성적을 적었습니다

ClassText =
    .Tally = { n-students }, { n-cases }: { $counts }.
    .MarkOutOf = 성적{ OPTIONAL($value, before: " (", after: "점 만점)") }
    .StudentNumber = 학번
    .Late = 지각
    .Held = 보류
    .ToDecide = 직접 결정할 항목 ({ $rows }):
    .Suggested = 제안: { $value }
    .HowToDecide = 결정할 항목 { $rows }개: { $file } 파일을 채운 뒤 `--decisions`로 지정해서 다시 실행하세요.
    .OlderSheet = 미제출로 적힌 학생({ $value })의 제출물이 있어서 채점했습니다. 채점표가 제출물보다 오래된 것일 수 있습니다
    .DecidedBelowEarned = 결정 파일의 성적은 { $decided }점이지만 지금 제출물의 채점 결과는 { $earned }점입니다
    .Grades = 성적: { $value }
    .Gradebook = 성적표: { $value }
    .Feedback = 피드백: { $value }
    .Sources = 소스 코드: { $value }
    .LateDeduction = 지각, -{ $value }점
    .SamePrograms = { n-students }이 다른 학생과 같은 프로그램을 냈습니다. grades.csv의 `same_as` 열을 보세요. 성적에는 영향이 없습니다.
