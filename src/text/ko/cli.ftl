# 명령이 stderr에 쓰는 말. 값 뒤에는 받침에 따라 달라지는 조사를 붙이지 않는다.

Remark =
    .TypeACase = 케이스를 입력하거나 붙여 넣은 뒤 Ctrl-D를 누르세요.
    .WroteCases = { $path }에 { n-cases }를 만들었습니다
    .Wrote = 저장했습니다: { $value }
    .Added = 추가했습니다: { $value }
    .AddedCases = { $path }에 { n-cases }를 추가했습니다
    .SavedAnswers = 정답 { $answers }개를 저장했습니다
    .Rewritten = 표준 형식으로 고쳐 썼습니다
    .Checked = { n-cases }를 검사했습니다: 올바름 { $valid }개, 잘못됨 { $invalid }개{ OPTIONAL($wrong_answers, before: ". 저장된 답이 틀린 케이스는 ", after: "개입니다") }
    .Resumed = 이어서 채점: 이전 결과 { $results }개를 그대로 썼습니다
    .Seed = 시드 { $value }
    .PassedOver = 라이브러리, 빌드 결과물 또는 프로젝트 파일이라 건너뛰었습니다: { $value }
    .UnownedFiles = 학생의 제출물이 아니라서 건너뛰었습니다: { $value }
    .NoNumber = 이 실수가 있는 풀이의 결과: { $value }
    .ReadsOutside = 이 실수가 있는 풀이는 배열 밖을 읽으므로 무엇을 출력할지 알 수 없습니다.

sandboxed-place = { $value ->
    [windows] WSL 2(`wsl --install`)
    [linux] Landlock이 켜진 Linux 5.13 이상이나 WSL 2
   *[other] Linux 컨테이너나 가상 머신
}

Consent =
    .Question = 이 시스템에서는 프로그램이 사용자의 파일을 읽거나 고치거나 지우는 것을 막을 수 없습니다. { sandboxed-place }에서는 샌드박스를 쓸 수 있습니다. 그래도 여기서 실행할까요? [y/N]
    .Missing = 이 시스템에서는 프로그램이 사용자의 파일에 접근하는 것을 막을 수 없어 아무것도 실행하지 않았습니다. { sandboxed-place }에서 baem을 실행하세요. 모든 프로그램을 믿을 수 있다면 `--no-sandbox`를 붙이세요

Warning =
    .NoSandbox = 이 시스템에는 샌드박스가 없어, 풀이가 사용자의 모든 파일을 읽고 고치고 내보낼 수 있습니다. 다른 사람의 코드는 { sandboxed-place }에서 실행하세요
    .PartialSandbox = 이 시스템에서는 샌드박스가 일부만 동작합니다. 풀이가 할 수 있는 일: { $value }
    .SmallStack = `ulimit -Hs` 때문에 스택이 { $value }까지만 허용되어, 채점 사이트에서는 맞는 풀이가 여기서는 런타임 에러를 낼 수 있습니다
    .NoCache = { $cause }. 빌드 결과를 보관하지 않습니다 ({ $variable } 환경 변수로 다른 폴더를 지정할 수 있습니다)
    .PartialReport = 보고서가 아직 완성되지 않았습니다. 같은 명령에 `--resume --report { $folder }` 옵션을 붙이면 나머지를 채점합니다
    .LimitsIgnored = 매니페스트에 케이스마다 제한이 적혀 있으므로 `--limits`는 무시됩니다
    .NotCrossChecked = 교차 검증을 하지 못했습니다. 이렇게 큰 게임은 { $engine } 엔진만 실행할 수 있습니다

UsageError =
    .UnknownChoice = 알 수 없는 이름입니다
    .NotWholeNumber = { $min }..{ $max } 범위의 정수를 입력하세요
    .BadGlob = `*3190*` 같은 패턴이 아닙니다. 대괄호와 중괄호의 짝을 확인하세요
    .UnknownLang = en 또는 ko만 쓸 수 있습니다: { $value }
    .NoThreads = 스레드 { $jobs }개를 시작할 수 없습니다: { $cause }
    .BadVariable = { $variable }: { $cause }
    .NoOutFolder = 테스트 세트를 만들 폴더가 필요합니다. `--out DIR`로 지정하세요
    .FlagWithManifest = 매니페스트에 케이스마다 시드가 적혀 있습니다. `{ $flag }` 옵션을 빼세요
    .WriteWithStdin = 표준 입력에는 `{ $flag }` 옵션을 쓸 수 없습니다. 파일이나 폴더를 지정하세요
    .DashAsOutput = 표준 출력에는 쓸 수 없습니다. 파일이나 폴더를 지정하세요
    .NotOneCase = 테스트 세트입니다. 케이스 하나의 파일을 지정하세요
    .NoValidCase = 테스트 세트에 올바른 케이스가 없습니다
    .NoTimeLimit = 패키지에 시간 제한이 없어서 baem의 기본값을 썼습니다. 실제 채점 사이트에서는 시간 초과가 아닐 수 있으니 `--time-limit`을 주고 다시 채점하세요
    .SuiteHasErrors = 오류가 있는 테스트 세트는 내보내지 않습니다
    .FixWithErrors = 오류가 있는 테스트 세트에는 케이스를 추가하지 않습니다
    .FixInPackage = 패키지에 케이스를 추가해도 채점 사이트는 실행하지 않습니다. 테스트 세트를 고친 뒤 다시 내보내세요
    .NoSolver = 채점할 풀이가 없습니다
    .NoSubmission = 제출물이 없습니다. 학생마다 폴더, zip 또는 파일이 하나씩 있어야 합니다
    .TooManyRuns = 모두 { $runs }번 실행해야 하는데, 한 작업은 { $max }번까지만 실행합니다. `--shard`로 나누세요
    .ManySolvers = 폴더에 풀이가 { $value }개 있습니다. 하나만 지정하거나 `baem stress`를 쓰세요
    .NothingToShrink = 이 케이스를 통과하므로 줄일 것이 없습니다. 틀리는 케이스는 `baem stress`로 찾으세요
    .DoesNotBuild = 컴파일되지 않습니다: { $value }
    .ShardWithoutSeed = `--shard`를 쓰려면 모든 샤드에 같은 `--seed`를 지정해야 합니다
    .LimitsPastSuite = `--add-to`로 지정한 테스트 세트의 제한은 `{ $own }`인데, `{ $asked }` 제한으로 만든 케이스는 이를 넘을 수 있습니다
    .ReportIsShard = 샤드 중 하나라서 덮어쓰게 됩니다. `--report`로 다른 폴더를 지정하세요
    .PastTheEnd = 게임이 { $last }초에 끝나므로 `--at { $at }`에는 보여 줄 것이 없습니다
    .PageIsCase = 케이스 파일의 이름입니다. 페이지 이름은 NAME.html로 지으세요
    .NotAPage = baem이 만든 페이지가 아닌 파일이 이미 있어 그대로 둡니다. 다른 파일을 지정하세요
    .SeeErrors = 표 위에 나온 오류 { $errors }개를 확인하세요
    .EmptyShard = 이 샤드에는 실행할 것이 없습니다. 그래도 `merge`에는 이 보고서가 필요합니다
    .NothingGraded = 아무것도 채점하지 못했습니다. 결과가 모두 SKIP 또는 MISSING입니다

ConsoleLine =
    .Warning = 경고: { $value }
    .Error = 오류: { $value }
    .PhaseEnded = { $phase }: { $seconds }초 걸림
