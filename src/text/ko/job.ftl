# 풀이 찾기, 출력 읽기, 이어서 채점하기, 보고서 합치기의 오류와 경고.

SubmissionError =
    .NotRunnable = 실행 파일도 아니고, 지원하는 확장자의 소스도 아닙니다. 그 밖의 프로그램은 `--cmd`로 실행하세요
    .UnclosedQuote = 따옴표가 닫히지 않았습니다
    .EmptyCommand = 명령이 비어 있습니다
    .NoProgram = { $value } 프로그램을 찾을 수 없습니다

EmptyFolder =
    .NoKnownLanguage = 지원하는 언어의 소스가 없습니다
    .NoneSelected = 패턴에 맞는 소스가 없습니다

Ungraded =
    .EmptyFolder = 채점하지 않음: 폴더가 비어 있습니다
    .NoSource = 채점하지 않음: 지원하는 언어의 소스가 없습니다. 들어 있는 파일: { $value }
    .Archive = 채점하지 않음: 압축 파일입니다. 먼저 압축을 풀거나 `--students`를 쓰세요
    .Notebook = 채점하지 않음: 노트북 파일입니다. 명령줄에 직접 지정하거나 `--students`를 쓰세요
    .Renamed = 채점하지 않음: 이름이 .txt로 끝납니다. 이름이 .{ $extension } 확장자로 끝나게 바꾸세요
    .Hidden = 채점하지 않음: 숨김 파일입니다. 채점하려면 명령줄에 직접 지정하세요
    .OtherFile = 채점하지 않음: 지원하는 언어의 소스가 아닙니다

JobWarning =
    .Skipped = { n-solvers }를 건너뛰었습니다: { $reason }

SolverNote =
    .OnAnotherCase = 다른 케이스에서는 { verdict-name } 판정을 받았습니다{ OPTIONAL($note, before: ". ") }
    .WarmMismatch = 재사용 실행과 새 프로세스의 결과가 달라서 모두 새 프로세스로 실행했습니다
    .Sanitizer = { $report }{ OPTIONAL($case, before: " (새니타이저가 ", after: " 케이스에서 발견)") }

SanitizerWarning =
    .Unavailable = 새니타이저를 실행하지 못해서, 정의되지 않은 동작이 있는지와 어느 줄에서 런타임 에러가 났는지는 알 수 없습니다: { $value }
    .NotBuilt = { $solver }: 새니타이저를 켜면 빌드되지 않아 검사하지 못했습니다: { $cause }

JournalError =
    .NotAJournal = baem의 채점 기록이 아닙니다. `--resume` 없이 실행하면 다른 이름으로 남겨 둡니다

OutputError =
    .SingleOutput = 출력 파일 하나만 지정했습니다. 이 파일이 든 폴더를 지정하세요
    .FileMatchesNoCase = 이름이 맞는 케이스가 없습니다
    .SecondFile = 건너뜀: 이 케이스의 출력이 또 있습니다. .out 파일이 .txt나 .ans 파일보다 우선합니다
    .SuitesOwnAnswers = 파일 { $files }개가 테스트 세트에 딸린 정답으로 보여 채점하지 않습니다. 출력은 입력이 없는 폴더에 넣거나 NAME.txt로 저장하세요
    .TooManySolvers = 풀이가 너무 많습니다. { n-cases }로 채점하면 한 보고서에 풀이를 { $max }개까지만 담을 수 있으니 나눠서 채점하세요
    .MoreSkipped = 같은 이유로 출력 { $value }개를 더 건너뛰었습니다
    .MoreErrors = 같은 오류가 있는 출력이 { $value }개 더 있습니다
    .Unreadable = 출력을 읽을 수 없거나, 한 케이스에 출력이 두 개입니다
    .NoRows = 머리글 아래에 출력이 없습니다
    .RowWithoutCase = 건너뜀: 이 행에는 케이스 이름이 없습니다
    .RowWithoutSolver = 이 행에는 풀이 이름이 없습니다
    .RowMatchesNoCase = 그런 케이스가 없습니다: { $value }
    .SecondRow = { $case } 케이스의 출력이 { $line }번째 줄에도 있습니다

ShardFlagError =
    .Malformed = 2/8처럼 I/N 꼴로 입력하세요. I는 1 이상 N 이하입니다

MergeError =
    .NoShard = `--shard`로 끝까지 실행한 보고서가 없습니다
    .Damaged = 손상되었습니다: { $value }. 이 샤드를 다시 실행하세요
    .OtherJob = { $other } 보고서와는 다른 작업에서 나온 보고서입니다. 다른 점: { $difference }
    .Doubled = { $shard } 샤드가 여기와 { $other }에 두 번 나옵니다
    .PartialGrade = { $value } 샤드가 끝나지 않았습니다. `--resume`으로 마저 채점하세요
    .PartialStress = { $value } 샤드가 끝나지 않았습니다. 다시 실행하세요
    .OneMissing = { $value } 샤드가 빠졌습니다
    .Missing = 빠진 샤드: { $value }
    .ManyMissing = 빠진 샤드: { $value } 등
    .CasesIncomplete = 빠지거나 겹치는 케이스가 있습니다. 샤드 하나가 손상되었습니다
    .SolversIncomplete = 빠지거나 겹치는 풀이가 있습니다. 샤드 하나가 손상되었습니다
    .RunsIncomplete = 빠지거나 겹치는 실행 결과가 있습니다. 샤드 하나가 손상되었습니다
    .WarmMismatch = 다른 샤드에서 { $solver }의 재사용 실행과 새 프로세스의 결과가 달랐습니다. 이 샤드를 `--fresh`로 다시 실행하세요

Mismatch =
    .ShardCount = 샤드 수
    .Command = 명령
    .Seed = 시드
    .Cases = 케이스
    .Settings = 제한, 언어 또는 옵션
    .Solvers = 풀이
    .Version = baem의 버전

Damage =
    .EndsEarly = 파일이 중간에 끝납니다
    .StrayEntry = 여기 있을 수 없는 항목입니다
    .BadCaseName = 이런 이름의 내장 케이스는 없습니다
