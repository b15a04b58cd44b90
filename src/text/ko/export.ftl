# 문제 지문, 그리고 `export`가 하는 말. 두 `$` 사이는 수식이다.

StatementText =
    .Title = 뱀
    .Source = Baekjoon Online Judge 3190
    .Story = 벽으로 둘러싸인 $N × N$ 크기의 보드에 뱀이 한 마리 있고, 몇몇 칸에는 사과가 놓여 있다. 처음에 뱀은 가장 왼쪽 위인 $1$행 $1$열 한 칸만 차지하고 오른쪽을 보고 있다. 매초 다음 일이 차례로 일어난다.
    .Moves = 머리가 한 칸 앞으로 나아간다.
    .Dies = 그곳이 벽이거나 뱀의 몸이면 게임이 끝난다. 꼬리는 아직 제자리에 있으므로 꼬리에 닿아도 끝난다.
    .Eats = 그곳에 사과가 있으면 뱀은 사과를 먹고 길어진다. 이때 꼬리는 그대로 있다. 사과가 없으면 꼬리가 한 칸 따라오고, 꼬리가 있던 칸은 빈칸이 된다.
    .Turns = 이 시각에 예정된 방향 전환이 있으면 뱀은 $90$도 돈다.
    .Question = 방향 전환을 모두 마친 뱀은 가던 방향으로 계속 나아간다. 게임이 끝나는 시각을 구하라.
    .Board = 첫째 줄에 $N$ ($2 ≤ N ≤ { $size }$), 둘째 줄에 사과의 수 $K$ ($0 ≤ K ≤ { $apples }$)가 주어진다. 이어지는 $K$개의 줄에는 사과가 놓인 행과 열이 주어지며, 둘 다 $1$ 이상 $N$ 이하이다. 한 칸에 사과가 둘 이상 놓이지 않고, 가장 왼쪽 위 칸에는 사과가 놓이지 않는다.
    .TurnList = 그다음 줄에 방향 전환의 수 $L$ ($1 ≤ L ≤ { $turns }$)이 주어진다. 마지막 $L$개의 줄에는 정수 $X$ ($1 ≤ X ≤ { $last_turn }$)와 문자 하나가 주어진다. $X$초째가 끝날 때 뱀은 문자가 L이면 자신의 왼쪽으로, D이면 자신의 오른쪽으로 돈다. 각 $X$는 바로 앞의 $X$보다 크다.
    .Answer = 게임이 끝나는 시각이 몇 초째인지 출력한다. 첫 이동은 $1$초째에 일어난다.
    .Subtask = { $points }점: { $limits }.
    .NoFurtherLimits = 추가 제한 없음

StatementHeading =
    .Input = 입력
    .Output = 출력
    .Subtasks = 서브태스크
    .SampleInput = 예제 입력 { $value }
    .SampleOutput = 예제 출력 { $value }

ExportError =
    .Exists = 이미 있어서 그대로 둡니다. 다른 이름을 지정하거나, 전에 만든 패키지라면 `--force`를 붙여 덮어쓰세요
    .FpsIsOneFile = fps는 XML 파일 하나입니다. 이름을 NAME.xml로, 압축하려면 NAME.zip으로 지으세요
    .PointsOnHydro = Hydro는 100점에서 남은 점수를 배점이 없는 `{ $name }` 서브태스크에 줍니다. 배점의 합을 100점으로 맞추세요
    .FractionalPoints = { $format } 형식의 배점은 정수여야 하는데, `{ $name }` 서브태스크는 { $points }점입니다
    .NotOwnPackage = baem이 만든 패키지인지 확인할 수 없어 그대로 둡니다. 지우거나 다른 이름을 지정하세요
    .TitleForBapcTools = BAPCtools는 제목에 든 `{ $value }` 문자를 LaTeX 명령으로 처리합니다. `--title`로 이 문자가 없는 제목을 지정하세요

ExportWarning =
    .KattisName = Kattis 도구는 a-z와 0-9로만 된 이름을 요구합니다. 지금 이름: `{ $value }`
    .RunLimitsLost = { $format } 형식에는 시간 제한과 메모리 제한을 담을 수 없습니다. 채점 사이트에서 직접 설정하세요
    .SubtasksLost = { $format } 형식에는 서브태스크를 담을 수 없어 배점과 제한이 빠집니다. kattis, dmoj, hydro, cms에는 담을 수 있습니다
    .CaseLimitsLost = { $format } 형식에는 `{ $limits }` 제한을 담을 수 없습니다. 이 패키지를 다시 읽을 때는 `--limits`로 지정하세요
    .SolversLost = { $format } 형식에 담을 수 없는 풀이 { $solvers }개를 뺐습니다
    .MemoryForJava = DOMjudge는 제한 중 128 MiB를 JVM 몫으로 떼어 두므로 { $value }에서는 Java를 빌드하거나 실행할 수 없습니다. 512M 이상으로 지정하세요
    .HydroCases = Hydro의 일반 출제자는 케이스를 { $max }개까지 올릴 수 있는데, 이 패키지에는 { $cases }개가 있습니다. `gen --count`로 줄이거나, 관리자에게 `limit.problem_files_max`를 늘려 달라고 하세요
    .HydroRuns = Hydro는 기본 설정에서 실행할 케이스가 { $max }개보다 많은 문제를 받지 않는데, 지금은 { $runs }개입니다. `gen --count`로 줄이세요
    .HydroTime = Hydro는 기본 설정에서 시간 제한의 합이 { $max }보다 큰 문제를 받지 않는데, 지금은 합이 { $sum }입니다. 케이스 수나 시간 제한을 줄이세요
    .NotRunOnHydro = 어느 서브태스크에도 속하지 않는 { n-cases }는 Hydro에서 실행되지 않습니다
    .NoScoringInBapcTools = 이 형식에는 배점을 담을 수 있지만 BAPCtools는 그런 패키지를 받지 않습니다. problemtools로 검사하려면 `--format kattis`를 쓰세요
    .AdaptedSolver = Kattis에 맞추려고 패키지 안의 { $name } 파일을 고쳤습니다: { $change }
    .StatementLost = { $format } 형식에는 지문과 제목을 담을 수 없습니다. 채점 사이트에서 직접 입력하세요

PackingError =
    .SeveralFiles = 여러 파일로 된 프로그램입니다. 패키지에는 파일 하나로 된 풀이만 담을 수 있습니다

SolverChange =
    .MainClass = 클래스 이름은 `Main`이고 package가 없어야 합니다
    .Shebang = 첫 줄에 Python 3이라고 적혀 있어야 합니다

PackageError =
    .Unsupported = `{ $key }`에 필요한 기능({ $feature })을 baem이 지원하지 않으므로, 이 패키지는 채점 사이트와 똑같이 채점할 수 없습니다
    .UnknownKey = baem이 모르는 { $value } 키 때문에 판정이나 점수가 달라질 수 있습니다. 채점과 무관한 키라면 지우세요
    .BadValue = `{ $key }`에 쓸 수 없는 값입니다: { $value }
    .MissingKey = `{ $value }` 항목이 없습니다
    .FilesByDefault = `{ $value }: ""` 설정이 없으면 CMS는 input.txt와 output.txt로 입출력하는데, baem은 파일 입출력을 지원하지 않습니다
    .NotAMap = 키와 값으로 이루어져 있어야 합니다
    .NoCaseMatches = 채점 사이트가 이 문제 전체나 일부 서브태스크에서 케이스를 하나도 찾지 못하게 됩니다
    .NoPoints = 점수를 매기는 문제인데 점수를 얻을 수 있는 케이스가 없습니다
    .TooManyParts = 점수가 서로 얽힌 케이스나 그룹이 { $max }개를 넘습니다
    .NotesDoNotFit = `baem-subtask` 주석이 서브태스크와 맞지 않아 이름과 제한을 읽지 않습니다
    .NotFps = FPS 형식의 문제가 아닙니다. 폴더, zip 또는 케이스 하나를 지정하세요
    .InSubfolder = 채점 사이트용 패키지이거나 서브태스크가 있는 폴더입니다. 설정을 읽을 수 있도록 이 폴더를 직접 지정하세요
    .SeveralProblems = 문제가 여러 개 들어 있습니다. 테스트 세트 하나에는 문제가 하나만 있어야 합니다

JudgeFeature =
    .Checker = 체커나 다른 출력 비교 방식
    .OwnJudge = 풀이를 직접 실행하고 채점하는 출제자의 프로그램
    .Interaction = 인터랙티브 채점
    .FileIo = 파일 입출력
    .ExtraCode = 풀이와 함께 빌드하는 코드
    .Generator = 프로그램으로 생성하는 케이스
    .OtherTask = 표준 입출력이 아닌 문제 유형
    .Scoring = 별도의 점수나 판정 규칙
    .SeveralLimits = 케이스나 언어마다 다른 제한, 또는 경과 시간 제한
    .OtherLayout = 케이스나 설정을 저장하는 특수한 방식

MarkdownError =
    .Empty = 지문에 내용이 없습니다
    .Image = 패키지에는 그림을 담을 수 없습니다. 코드 블록에 글자로 그리거나 채점 사이트에서 추가하세요
    .BrokenComment = 이 주석은 지문에 그대로 표시됩니다. 주석을 새 줄에서 시작하세요
    .ListTooDeep = 목록은 { $max }단계까지만 중첩할 수 있습니다
    .FormulaAsText = baem이 조판할 수 없는 표기가 있어 이 수식은 입력한 그대로 표시합니다: { $value }

PdfError =
    .NoGlyph = PDF의 글꼴에 없는 문자(`{ $value }`)가 있습니다. 지문에서 이 문자를 지우세요

HandoutError =
    .NeedsChecker = 배포용 `check.py`는 이 문제의 체커를 실행할 수 없어서, 일부 출력을 baem과 다르게 판정하게 됩니다
    .NoPublicCase = 학생에게 보여 줄 케이스가 없습니다. 테스트 세트의 `samples` 폴더에 몇 개를 넣으세요

HandoutText =
    .Usage = 공개 케이스로 프로그램을 확인하려면 명령 뒤에 소스 파일의 이름을 적으세요. 파일이 여럿이면 메인 파일을 맨 앞에 둡니다: `python3 check.py main.cpp` (Windows: `py check.py main.cpp`)
    .Passed = { $case }: 통과
    .Wrong = { $case }: 틀렸습니다
    .Crashed = { $case }: 프로그램이 비정상적으로 끝났습니다(종료 코드 { $code })
    .TimedOut = { $case }: { $seconds }초가 지나 프로그램을 중단했습니다
    .TooMuchOutput = { $case }: 출력이 너무 많습니다
    .Answer = 올바른 출력:
    .Output = 내 출력:
    .Summary = { $total }개 중 { $passed }개를 통과했습니다. 실제 채점에는 비공개 케이스와 시간 제한, 메모리 제한도 있습니다.
    .NoFile = { $value }: 그런 파일이 없습니다
    .NoTool = 이 프로그램을 실행하려면 다음 중 하나를 설치하고 PATH에 넣어야 합니다: { $value }
    .NotRunnable = { $value }: 지원하는 언어의 소스도, 실행할 수 있는 프로그램도 아닙니다
    .CompileError = 프로그램이 컴파일되지 않습니다.
    .NoMain = `main` 메서드가 있는 클래스가 없습니다.
