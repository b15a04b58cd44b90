# 터미널과 페이지의 보고서.

Caption =
    .Student = 학생
    .Id = ID
    .Solver = 풀이
    .Language = 언어
    .Verdict = 결과
    .Passed = 통과
    .Score = 점수
    .Skipped = 미실행
    .MaxCpu = 시간
    .MaxMemory = 메모리
    .Runs = 실행 수
    .Diagnosis = 진단
    .Input = 입력
    .Expected = 정답
    .Actual = 출력
    .Note = 비고
    .Line = 코드
    .Cause = 원인
    .Fix = 고치기
    .Patch = 패치
    .Diff = diff
    .Apply = 적용
    .Replay = 재생
    .WholeMessage = 자세히
    .Extensions = 확장자
    .Time = 시간
    .Memory = 메모리
    .State = 상태
    .Toolchain = 도구
    .Attempt = 풀이가 하려는 일
    .IsStopped = 결과
    .Sandbox = 샌드박스
    .Stack = 스택
    .BuildCache = 빌드 캐시
    .LanguageFile = 언어 파일
    .Mistake = 실수
    .CaughtBy = 잡아낸 케이스 수
    .FirstCase = 첫 케이스
    .Goals = 상황과 경계값
    .Covered = 채운 항목

VerdictText =
    .Labelled = { $code }{ OPTIONAL($words, before: " ") }

DestinationError =
    .NotAReport = 이전 보고서가 아닌 다른 파일이 들어 있는 폴더입니다. `--report`로 다른 폴더를 지정하세요
    .RowsDropped = 이전 보고서의 { n-solvers }({ $first } 등)가 이번 채점에서 빠집니다. 행은 없어지지만 결과는 채점 기록에 남으므로, 모든 풀이를 `--resume`으로 채점하면 다시 나타납니다

JobReportText =
    .VerdictCount = { $verdict } { $count }
    .Tally = { OPTIONAL($shard, before: "샤드 ", after: ", ") }{ $extent }{ OPTIONAL($counts, before: ": ") }.{ OPTIONAL($expectations, before: " ") }
    .AllAsExpected = 결과가 모두 예상대로입니다.
    .JudgedAsExpected = 채점한 풀이는 모두 예상대로입니다.
    .NotAsExpected = { n-solvers }의 결과가 예상과 다릅니다.
    .ByLuck = { n-solvers }는 맞았지만 정의되지 않은 동작이 있습니다.
    .Page = 페이지: { $value }
    .Report = 보고서: { $value }
    .PartialReport = 미완성 보고서: { $value }

DetailText =
    .NoOutput = (없음)

GradeText =
    .Counts = { n-solvers }, { n-cases }
    .OnCase = (케이스 { $value })
    .OutOf = { $name } ({ $points })

StressText =
    .Counts = { n-solvers }, { n-cases } 실행, 시드 { $seed }
    .OnCase = (케이스 { $case }{ OPTIONAL($shrunk, before: ", ") })
    .ShrinkResult = { $verdict }{ OPTIONAL($shrunk, before: ", ") }
    .Shrunk = { $before }줄에서 { $after }줄로 줄임
    .LongInput = { $lines }줄이어서 파일로만 저장했습니다

Caution =
    .Partial = 아직 완성되지 않은 보고서입니다.
    .Shard = 전체 작업 중 { $value } 샤드의 보고서입니다.
    .SandboxGaps = 풀이가 할 수 있었던 일: { $value }.

ReplayText =
    .Heading = N = { $size }, { n-apples }, { n-turns }. 정답은 { $answer }입니다.
    .Second = { $value }초
    .FirstDifference = { $value }초: 처음 달라지는 곳
    .RightGame = 올바른 게임
    .EarlierEvents = (이전 기록 { $count }개 생략)
    .OverSince = ({ $value }초에 끝남)
    .Legend = > 머리   o 몸   t 꼬리   * 사과   # 벽   X 충돌
    .LegendWithUnmarked = { ReplayText.Legend }   : 표시되지 않은 몸

BoardText =
    .Window = { $rows }행, { $columns }열

AuditText =
    .Missed = 못 잡음{ OPTIONAL($label, before: ": ") }
    .Impossible = 이 제한에서는 불가능
    .Undecided = 판단 보류
    .SeeReportFiles = 서브태스크별 항목은 보고서의 { $mistakes }, { $goals } 파일에 있습니다.
    .SubtaskSummary = { $name }: { $summary }
    .GoalsMet = { $total }개 중 { $met }개{ $impossible ->
        [0] { "" }
       *[other] , 불가능 { $impossible }개
    }
    .AffectingAnswer = 정답에 영향을 주는 사과: { $apples }. 정답에 영향을 주는 방향 전환: { $turns }.
    .MissingWithCommands = 빠진 항목과 이를 채우는 명령:
    .MissingWithoutCase = 빠졌지만 `{ $value }` 제한에서 케이스를 찾지 못한 항목:
    .UndecidedGoals = `{ $value }` 제한에서 케이스를 찾지 못했고, 불가능하다고 단정할 수도 없는 항목:
    .SuggestFix = `baem audit { $value } --fix`를 실행하면 빠진 케이스를 추가합니다.
    .MoreGoals = 나머지 { $count }개는 { $file }에 있습니다
    .Summary = { n-cases }, 제한 `{ $limits }`: { $finding }.
    .Complete = 빠진 것이 없습니다
    .CompleteExceptUnreachable = { $undecided ->
        [0] 빠진 것이 없습니다
       *[other] baem이 만들 수 있는 것은 모두 있습니다
    }. 이 제한에서 불가능한 항목: { $impossible }개{ $undecided ->
        [0] { "" }
       *[other] , 판단 보류: { $undecided }개
    }
    .MissingCounts = 실수 { $mistakes }개, 상황 { $situations }개, 경계값 { $bounds }개가 빠졌습니다
    .ReportFolder = { JobReportText.Report }

DoctorText =
    .Ready = 사용 가능
    .Toolchain = { OPTIONAL($version, after: "; ") }{ $programs }
    .Stopped = 차단함
    .NotStopped = 차단하지 못함
    .Sandbox = { $state }{ OPTIONAL($means, before: " (", after: ")") }
    .Landlock = { $value ->
        [0] Landlock 없음
       *[other] Landlock { $value }
    }
    .Seccomp = seccomp
    .NoSeccomp = seccomp 없음
    .StackLimit = { $value } (시스템의 상한이라, 깊은 재귀에서 런타임 에러가 날 수 있습니다)
    .NoStackLimit = 제한 없음
    .BuiltStack = C, C++, Rust는 { $value }
    .Cache = { $folder } ({ $capacity } 중 { $used_mib }M 사용)
    .None = 없음
