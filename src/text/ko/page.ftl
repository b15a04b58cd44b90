# 웹 페이지와 학생 피드백의 문구.

PageText =
    .Heading = baem 채점 보고서
    .StressHeading = baem 반례 찾기
    .Title = { $heading }: { $summary }
    .WithoutScript = 스크립트가 꺼져 있습니다. 스크립트를 켜면 정렬, 검색, 케이스 열기, 게임 재생도 할 수 있습니다.
    .Case = 케이스
    .NoRoomForInput = 페이지 용량이 부족해 이 입력은 싣지 못했습니다.
    .OnlyFailedInputs = 페이지에는 누군가 틀린 케이스의 입력만 실립니다.
    .NoRoomForReplay = 게임이 너무 길어 페이지에 싣지 못했습니다. `baem replay`로 볼 수 있습니다.

OverviewText =
    .ToDecide = 직접 결정할 항목 ({ $count })
    .HowToDecide = `review.csv`를 채워서 `--decisions`로 지정할 때까지 이 성적은 비워 둡니다.
    .Suggested = 제안: { $value }
    .Scores = 점수 분포
    .NoScores = 아직 점수가 없습니다.
    .Band = { $from }점 이상 { $to }점 미만
    .Averages = 점수 { $count }개의 평균은 { $mean }점, 중앙값은 { $median }점입니다.
    .Causes = 많이 나온 실수
    .Ungraded = 채점하지 못함 ({ $count })
    .Absent = 미제출 ({ $count })
    .Nobody = 없습니다.

ListControl =
    .ShowAll = { $count }개 모두 보기

TableText =
    .Students = 학생
    .Solvers = 풀이
    .Student = 학생
    .Solver = 풀이
    .StudentNumber = 학번
    .Id = ID
    .Mark = 성적{ OPTIONAL($value, before: " (", after: "점 만점)") }
    .Language = 언어
    .Verdict = 결과
    .Score = 점수
    .Subtasks = 서브태스크
    .Runs = 실행 수
    .Passed = 통과
    .NotRun = 미실행
    .Late = 지각
    .Why = 진단과 비고
    .Cpu = 시간 (ms)
    .Memory = 메모리 (KiB)
    .Expectation = 예상
    .Held = 보류
    .IsLate = 지각

RowText =
    .Late = 지각 제출
    .Mark = 성적은 “{ $value }”입니다.
    .MarkOutOf = 성적은 { $full }점 만점에 { $mark }점입니다.
    .MarkHeld = 성적은 보류 중입니다.
    .Score = 채점 점수는 { $full }점 만점에 { $score }점입니다.
    .PassedTried = 실행한 { n-cases }를 모두 통과했습니다.
    .NoDiagnosis = 진단 없음
    .CompileError = 컴파일 에러
    .DiffFile = 수정 내용은 보고서 폴더의 `{ $value }`에도 있습니다.

PatchCaption =
    .Heading = 코드 수정 제안:

ResultText =
    .PassedAll = { n-cases }를 모두 통과했습니다.
    .Passed = { n-cases } 중 { $passed }개를 통과했습니다.
    .Count = { $verdict }: { $cases }개
    .Fix = 고치는 방법:

CaseListText =
    .CasesWithFailures = 누군가 틀린 케이스 ({ $count })
    .PartOf = { $part } / { $all }
    .CasesWithoutFailures = 아무도 틀리지 않은 케이스 ({ $count })
    .NotAllRun = 일부 풀이에는 실행하지 않은 케이스가 있습니다. `--all`을 붙이면 모두 실행합니다.

CaseCaption =
    .Expected = 정답
    .Actual = 출력
    .NoOutput = (없음)
    .FirstDifference = 출력이 { $line }번째 줄에서 처음으로 정답과 달라집니다.
    .NoMoreLines = (더 이상 없음)
    .EmptyLine = (빈 줄)
    .Input = 입력

PlayerText =
    .Heading = baem 게임 재생
    .Title = { PlayerText.Heading }: { $case }
    .RightGame = 올바른 게임
    .WithMistake = { $name } 실수가 있을 때
    .WithThisMistake = 이 실수가 있을 때
    .WithNumberedMistake = { $number }번째 실수가 있을 때
    .Clock = { $second } / { $last }초
    .ClockAtDifference = { $second } / { $last }초: 처음 달라지는 곳
    .NoRoomForMistake = 실수를 모두 재생하기에는 페이지 용량이 부족합니다. `baem replay --mistake`로 볼 수 있습니다.

BoardLabel =
    .Summary = { $second }초: 머리는 { $row }행 { $col }열, 길이 { $length }

FeedbackText =
    .Heading = 과제 피드백
    .Title = { $student } 과제 피드백
    .Late = 지각 제출
    .Score = 성적은 { $out_of }점 만점에 { $score }점입니다.
    .Mark = 성적: { $value }
    .NoMarkYet = 아직 성적이 정해지지 않았습니다.
    .GradingFailed = 채점하는 쪽의 문제로 제출한 코드를 끝까지 채점하지 못했습니다. 선생님이 따로 확인할 예정입니다.
    .FromTeacher = 선생님이 직접 매긴 성적입니다.
    .Comment = 선생님의 코멘트
    .NothingHandedIn = 제출한 파일이 없습니다.
    .Program = 채점 결과:
    .NotCompiled = 컴파일되지 않아 케이스를 하나도 실행하지 못했습니다.
    .Subtask = 서브태스크
    .SubtaskPoints = 점수
    .SubtaskPassed = 통과한 케이스
    .SubtaskFailures = 틀린 케이스
    .PartOf = { $part } / { $all }
    .AllOrNothing = 서브태스크의 케이스를 모두 통과해야 그 점수를 받습니다. 한 케이스가 여러 서브태스크에 속할 수 있습니다.
    .Cause = 틀린 이유
    .Caution = 확인해 볼 점
    .SmallCase = 제출한 코드가 틀리는 작은 반례
    .NoExample = 공개할 수 있는 반례를 찾지 못했습니다.

FeedbackWarning =
    .AttachByHand = { n-students }({ $names })은 PDF 같은 파일만 제출했습니다. Canvas는 피드백 파일에도 그 파일의 이름을 붙이므로 학생이 열 수 없게 됩니다. 이 학생들의 피드백 페이지는 일괄 업로드에서 빠지니, 코멘트에 직접 첨부하세요

# 아래 문구의 인자는 스크립트가 채우므로 선택식과 함수를 쓸 수 없다.
Page =
    .ShowAll = { ListControl.ShowAll }
    .PartOf = { CaseListText.PartOf }
    .Clock = { PlayerText.Clock }
    .ClockAtDifference = { PlayerText.ClockAtDifference }
    .Board = { BoardLabel.Summary }
    .BackToTable = 표로 돌아가기
    .NoRow = 조건에 맞는 행이 없습니다.
    .NotInReport = 링크가 가리키는 “{ $name }” 항목은 이 보고서에 없습니다.
    .MistakeOnFirst = 실수는 이 풀이가 처음 틀린 케이스에서 재생됩니다.
    .Caught = 이 케이스를 실행한 풀이 { $ran }개 중 { $caught }개가 틀렸습니다
    .MistakeMenu = 재생할 실수
    .Copy = 입력 복사
    .Copied = 복사했습니다
    .Selected = 선택했습니다. Ctrl-C를 누르세요
    .AnyVerdict = 모든 결과
    .ByVerdict = 결과별로 보기
    .AnyCause = 모든 원인
    .ByCause = 원인별로 보기
    .FilterHint = 이름이나 비고로 찾기
    .Filter = 찾기
    .Map = 케이스별 결과
    .MapHint = 행은 표에 나온 풀이, 열은 케이스입니다. 칸에 마우스를 올리거나 클릭해 보세요.
    .MapKeys = { $hint } 방향키로 움직이고 Enter로 엽니다.
    .MapRun = { $solver }, 케이스 { $name }: { $verdict }
    .Second = 초
    .Speed = 속도
    .Play = 재생
    .Pause = 일시 정지
    .Replay = 게임 재생
    .Start = 처음
    .Back = 이전
    .Step = 다음
    .End = 끝
    .FirstDifference = 처음 달라지는 곳
    .Keys = 단축키: Space로 재생하거나 멈추고, ←와 →로 1초씩, Home과 End로 처음과 끝으로 이동합니다.
