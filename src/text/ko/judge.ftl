# 채점 결과의 원인, 컴파일러와 언어 파일의 오류, 빌드와 실행 기록.

Cause =
    .EmptyOutput = 아무것도 출력하지 않았습니다
    .Spacing = 단어는 모두 맞지만, 공백과 줄바꿈도 정답과 같아야 합니다
    .CheckerSays = 체커의 메시지: { $value }
    .AnswerAmongText = 답은 맞지만 디버그용 출력이나 안내 문구가 함께 출력되었습니다
    .WrongAmongText = 디버그용 출력이나 안내 문구가 함께 출력되었고, 그 안에 있는 답({ $value })도 틀렸습니다
    .InvisibleCharacter = 답은 맞지만 보이지 않는 문자({ $value })가 함께 출력되었습니다. 코드에서 답을 출력하는 줄을 지우고 직접 다시 타이핑하세요
    .Exception = 종료 코드는 0이지만 실행 중에 예외가 발생했습니다: { $value }
    .ExitCode = 프로그램이 비정상적으로 끝났습니다(종료 코드 { $code }){ OPTIONAL($error, before: ": ") }
    .Killed = 프로그램이 { $signal } 때문에 강제 종료되었습니다{ OPTIONAL($error, before: ": ") }
    .NotStarted = 실행할 수 없습니다: { $value }
    .Limit = { $value }
    .Sanitizer = { $value }
    .CompileError = { $value }
    .CompilerSilent = 컴파일러가 아무 메시지 없이 실패했습니다(종료 코드 { $code })
    .CompilerKilled = 컴파일러가 강제 종료되었습니다: { $value }
    .CompilerNotStarted = 컴파일러를 실행할 수 없습니다: { $value }
    .CompilerLimit = 컴파일러가 제한을 넘었습니다. { $value }
    .SourceTooLarge = 소스 파일의 크기가 { $value }보다 큽니다
    .ClassNameTooLong = 클래스 이름이 너무 깁니다
    .NoOutput = 이 케이스의 출력이 없습니다
    .UnreadableOutput = { $value }
    .AfterThirdTimeOut = 시간 초과가 세 번 나서 실행하지 않았습니다. `--all`을 붙이면 실행합니다
    .AfterFirstFailure = 앞선 케이스에서 틀렸기 때문에 실행하지 않았습니다
    .NotReached = 아직 실행하지 않은 케이스가 있습니다. `--resume`을 붙이면 이어서 채점합니다
    .NotJudged = { $cases ->
        [0] { $error }
       *[other] { $error } ({ n-cases }를 통과한 뒤)
    }
    .Recorded = { $value }

ErrorText =
    .WithLine = { $text }{ OPTIONAL($line, before: " (", after: "번째 줄)") }
    .Code = { $line } | { $code }

ReportText =
    .AtLine = { $file }:{ $line }: { $fault }

Fault =
    .IndexOutside = 인덱스({ $index })가 `{ $array }` 형 배열의 범위를 벗어납니다. 배열에 접근하기 전에 범위부터 검사하세요
    .OutsideArray = 배열의 범위 밖을 읽거나 씁니다. 배열에 접근하기 전에 범위부터 검사하세요
    .PastContainer = 인덱스가 `vector`나 `deque`, `string`의 범위를 벗어납니다. 인덱스는 0 이상 `size()` 미만이어야 합니다
    .EmptyContainer = 비어 있는 컨테이너에서 `front()`나 `back()`, `top()`을 호출합니다. 먼저 `empty()`로 비어 있는지 확인하세요
    .AfterFree = 이미 해제된 메모리에 접근합니다. 컨테이너에서 지운 원소를 계속 쓰고 있지 않은지 보세요
    .AfterScope = 블록이 끝나서 사라진 지역 변수에 접근합니다
    .BadFree = 같은 포인터를 두 번 해제하거나, 할당하지 않은 포인터를 해제합니다
    .BadPointer = 널 포인터나 잘못된 포인터, 또는 배열을 크게 벗어난 인덱스로 접근합니다
    .MissingReturn = 이 함수가 `return` 없이 끝납니다. 값을 반환하거나 `void`로 바꾸세요
    .Overflow = 부호 있는 정수에서 오버플로가 납니다
    .DivisionByZero = 0으로 나눕니다
    .BadValue = 그 자료형에 있을 수 없는 값을 읽습니다. 초기화하지 않은 변수가 있는지 보세요
    .StackOverflow = 재귀가 너무 깊어 스택이 넘칩니다
    .Aborted = 처리하지 않은 예외나 실패한 `assert` 때문에 중단됩니다
    .Other = 정의되지 않은 동작이 있습니다{ OPTIONAL($value, before: ": ") }

Signal =
    .Named = { $value ->
        [SIGSEGV] SIGSEGV(잘못된 메모리 접근)
        [SIGBUS] SIGBUS(잘못된 메모리 접근)
        [SIGFPE] SIGFPE(0으로 나누기)
        [SIGILL] SIGILL(주로 함수의 `return` 누락)
        [SIGTRAP] SIGTRAP(주로 함수의 `return` 누락)
        [STATUS_ACCESS_VIOLATION] { $value }(잘못된 메모리 접근)
        [STATUS_INTEGER_DIVIDE_BY_ZERO] { $value }(0으로 나누기)
        [STATUS_INTEGER_OVERFLOW] { $value }(나눗셈 오버플로)
        [STATUS_ILLEGAL_INSTRUCTION] { $value }(주로 함수의 `return` 누락)
        [STATUS_BREAKPOINT] { $value }(주로 함수의 `return` 누락)
        [STATUS_STACK_OVERFLOW] { $value }(너무 깊은 재귀)
        [STATUS_DLL_NOT_FOUND] { $value }(필요한 DLL 없음)
        [STATUS_HEAP_CORRUPTION] { $value }(할당한 메모리 밖에 쓰기 또는 잘못된 해제)
        [STATUS_STACK_BUFFER_OVERRUN] { $value }(자체 중단 또는 지역 배열 밖에 쓰기)
       *[other] { $value }
    }
    .Other = 시그널 { $value }

StartError =
    .NoInterpreter = 인터프리터를 찾을 수 없습니다
    .PermissionDenied = 권한이 없습니다
    .WrongFormat = 이 컴퓨터에서 실행할 수 있는 프로그램이 아닙니다

Exceeded =
    .Cpu = CPU 시간을 { $value } 넘게 썼습니다
    .Clock = 실행하는 데 { $value } 넘게 걸렸습니다
    .Wall = { $value } 동안 끝나지 않았습니다. 프로그램이 멈춰 있거나 무언가를 기다리고 있었습니다
    .Memory = 메모리를 { $value } 넘게 썼습니다
    .Output = 출력한 양이 { $value }보다 많습니다
    .Files = 파일을 { $size } 넘게 또는 { $count }개 넘게 남겼거나, 읽을 수 없는 폴더를 남겼습니다
    .Tasks = 프로세스를 { $processes }개보다 많이 만들었거나 스레드를 { $threads }개보다 많이 만들었습니다
    .Starved = CPU 시간을 거의 받지 못했습니다

Hint =
    .EmptyFile = 파일이 비어 있습니다
    .OnlyComments = 파일에 주석만 있습니다
    .CppAsC = C++ 코드를 `.c`로 저장했습니다. 확장자를 `.cpp`로 바꾸세요
    .SandboxClosesFiles = 샌드박스 안에서는 다른 파일을 열 수 없습니다. 필요한 파일은 `--allow-read`로 허용하세요
    .SandboxRefusesCalls = 채점 환경에서는 새 프로세스를 만들거나 소켓, 시그널을 쓸 수 없습니다
    .ReadsFile = 표준 입력이 아니라 `{ $name }` 파일을 읽습니다. `--input-file { $name }` 옵션을 붙이면 케이스를 그 파일로 넣어 줍니다
    .ReadsFileOutside = 표준 입력이 아니라 `{ $name }` 파일을 읽습니다. `--input-file`로는 작업 폴더 안의 경로만 넣어 줄 수 있습니다
    .WritesFile = 답을 표준 출력이 아니라 `{ $name }` 파일에 씁니다
    .NeverReads = 입력을 전혀 읽지 않습니다. 예제 입력을 코드에 직접 적어 두지는 않았는지, 입력을 읽는 함수를 실제로 호출하는지 확인하세요
    .MissingModule = `{ $value }` 모듈을 찾을 수 없습니다. 채점 사이트는 파일 하나만 받고, 표준 라이브러리만 제공합니다
    .OnlyExitCode = 답은 맞지만 종료 코드가 0이어야 정답으로 인정됩니다. C에서는 `int main`으로 선언하고 `return 0;`으로 끝내세요
    .AnsweredFirst = 그 전에 출력한 답은 맞았습니다
    .NameTaken = 표준 라이브러리에 이미 있는 이름(`{ $value }`)입니다. 다른 이름으로 바꾸세요
    .VoidMain = `void main`은 Visual Studio에서만 컴파일됩니다. `int main`으로 바꾸세요
    .NoMain = `main` 함수가 없습니다
    .GlobalsTooLarge = 전역 배열이 2 GiB를 넘습니다. 크기를 줄이세요
    .VisualStudioFunction = `{ $name }` 함수는 Visual Studio에만 있습니다. `{ $standard }` 함수를 쓰세요
    .WindowsHeader = `{ $value }` 헤더는 Windows에만 있습니다. 해당 `#include` 줄과 이 헤더의 함수를 호출하는 부분을 지우세요
    .PrecompiledHeader = `{ $value }` 파일은 Visual Studio 프로젝트에만 있습니다. 해당 `#include` 줄을 지우세요
    .MissingImport = `import { $value };` 줄을 추가하세요
    .RepeatsDiffer = 같은 입력으로 세 번 실행했더니 결과가 { $value } 순으로 나왔습니다

Repeat =
    .Output = `{ $value }`
    .Verdict = { verdict-value }

Protection =
    .Reading = 사용자의 파일 읽기
    .Writing = 자기 폴더 밖에 쓰기
    .Attributes = 파일의 권한과 날짜 바꾸기
    .Network = 네트워크 사용하기
    .Signals = 다른 프로세스에 시그널 보내기
    .Processes = 프로세스 만들기
    .Environment = 사용자의 환경 변수 보기

RunError =
    .Interrupted = 중단되었습니다
    .NoToolchain = { $value }
    .MachineBusy = 컴퓨터의 부하가 너무 커서 프로그램이 CPU 시간을 거의 받지 못했습니다
    .NoSpace = { $folder }: 빌드할 공간이 부족합니다
    .BuildVanished = 빌드 결과가 거듭 지워지거나 바뀌었습니다. 다른 프로그램이 임시 파일을 지우고 있을 수 있습니다
    .SmallStack = 프로그램이 비정상적으로 끝났지만, `ulimit -Hs`가 스택을 { $value }까지만 허용한 탓일 수 있습니다. 이 제한이 없는 셸에서 baem을 실행하세요
    .LauncherFailed = baem이 프로그램을 실행하지 못했습니다: { $value }
    .Input = { $value }
    .OutOfTime = 판정할 수 없습니다. AC에 필요한 케이스 { $needed }개를 통과하기 전에 `--time`으로 정한 시간이 다 되었습니다. 시간을 늘리거나 `--runs`를 줄이세요

install-advice = { OPTIONAL($install, before: ". 설치할 것: ") }

ToolchainError =
    .NoCommands = baem에 { $language } 언어를 실행하는 명령이 없습니다. `--languages`로 추가할 수 있습니다
    .NotFound = { $program } 프로그램을 찾을 수 없습니다{ install-advice }
    .DoesNotStart = { $program } 프로그램이 실행되지 않습니다{ install-advice }
    .CannotBuild = { $language } 도구로 빈 프로그램도 빌드할 수 없습니다 ({ $cause }){ install-advice }
    .CannotRun = { $language } 도구로 빈 프로그램도 실행할 수 없습니다 ({ $cause }){ install-advice }
    .NotInSandbox = { $language } 도구가 샌드박스 안에서는 동작하지 않습니다{ OPTIONAL($cause, before: " (", after: ")") }. 도구의 폴더를 `--allow-read`로 허용하거나, 믿을 수 있는 코드라면 `--no-sandbox`를 쓰세요
    .NothingStarts = { $language } 도구로 빈 프로그램도 실행할 수 없습니다 ({ $folder } 안의 프로그램은 실행되지 않습니다). TMPDIR을 실행이 허용된 폴더로 지정하세요

LauncherError =
    .Ended = 실행기가 강제 종료되었습니다
    .SandboxFailed = 샌드박스 오류: { $value }
    .Unkillable = 프로그램이 만든 프로세스를 끝낼 수 없습니다
    .HostEnded = 이미 종료되었습니다
    .HostStopped = { $value }
    .HostRefused = { $reason ->
        [prints-object] 풀이가 객체를 출력하는데, 새 프로세스에서는 다르게 보일 수 있습니다
        [unusual-end] 스택이나 메모리가 부족했거나, 호스트가 똑같이 재현할 수 없는 방식으로 실행이 끝났습니다
        [unsupported] 풀이가 호스트에서 다르게 동작할 수 있는 기능(`{ $detail }`)을 씁니다
        [no-script] 풀이가 ES 모듈이거나 문법 오류가 있습니다
       *[no-main] 풀이에 static `main`이 없습니다
    }

LanguageError =
    .Incomplete = 새 언어({ $language })에는 `endings`와 `run`이 필요합니다
    .BadSourceName = { $language }의 `source`에는 경로 없이 파일 이름만 써야 합니다
    .SharedExtension = 두 언어({ $first }, { $second })가 같은 확장자(`{ $extension }`)를 씁니다
    .UnknownPlaceholder = `{ $word }`의 중괄호 안에 알 수 없는 이름이 있습니다. 쓸 수 있는 이름: { $known }
    .UnclosedQuote = 명령의 따옴표가 닫히지 않았습니다
    .EmptyCommand = 명령이 비어 있습니다

QuantityError =
    .Size = 64K, 128M, 1G처럼 단위를 붙여 { $max } 이하로 입력하세요
    .Time = 500ms, 1.5s, 2m처럼 1ms에서 하루 사이의 시간을 입력하세요

InputFileError =
    .Outside = input.txt처럼 풀이의 작업 폴더 안에 있는 경로를 입력하세요

VerdictError =
    .Unknown = 알 수 없는 채점 결과입니다: `{ $value }`

JudgeEvent =
    .Builds = 빌드: { $command }
    .Runs = 실행: { $command }
    .CacheHit = 캐시 사용
    .SameCompileError = 빌드하지 않음: 똑같은 소스가 컴파일되지 않았습니다
    .BuiltByShortcut = 빠른 빌드 사용
    .NoShortcut = 빠른 빌드를 쓰지 않음: { $value }
    .BuildsAgain = 빌드 결과가 지워지거나 바뀌어 다시 빌드합니다
    .RunsAlone = 다른 작업 때문에 느려졌을 수 있어 단독으로 다시 실행합니다
    .FreshRun = 새 프로세스로 실행{ OPTIONAL($case, before: " (케이스 ", after: ")") }: { $reason }
    .AllFresh = 이제부터 새 프로세스로 실행: { $value }
    .Confirmed = 새 프로세스에서도 같은 결과{ OPTIONAL($case, before: " (케이스 ", after: ")") }
    .Mismatch = 재사용 실행은 { $warm }, 새 프로세스는 { $fresh }{ OPTIONAL($case, before: " (케이스 ", after: ")") }

LoggedRun =
    .Of = { $verdict }{ OPTIONAL($output, before: " `", after: "`") }

FreshReason =
    .Requested = `--fresh`를 지정했거나, 이 시스템에서는 프로세스를 재사용할 수 없습니다
    .OneCase = 케이스가 하나뿐입니다
    .NoHost = 이 언어나 명령은 프로세스를 재사용할 수 없습니다
    .HostNotBuilt = 재사용 실행에 쓰는 호스트 프로그램을 빌드하지 못했습니다
    .NotAccepted = 호스트에서 실행할 수 없습니다: { $value }
    .HostLost = 호스트 프로그램을 더 이상 쓸 수 없습니다: { $value }
    .NearLimit = 재사용 실행이 시간이나 메모리 제한의 4분의 1을 넘었습니다
    .Signalled = 재사용 실행이 시그널로 종료되었습니다
    .OutOfMemory = 재사용 실행에서 메모리가 부족했습니다
    .TooManyFallbacks = 새 프로세스로 다시 실행한 횟수가 너무 많습니다
    .Mismatch = 재사용 실행과 새 프로세스의 결과가 달랐습니다

ShortcutMiss =
    .TooFewSources = 빠른 빌드가 필요한 소스가 너무 적습니다
    .HeaderNotFirst = 소스가 표준 헤더의 `#include`로 시작하지 않거나 여러 파일로 되어 있습니다
    .HeaderNotReady = 미리 컴파일한 헤더가 아직 없거나 만들 수 없습니다
    .NoCompilerHost = { $value }
    .Failed = 실패해서 원래 명령으로 다시 빌드합니다
