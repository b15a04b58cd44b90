# 사용자가 만든 문제: 문제 파일, 문제의 프로그램, 케이스 모음, 출력을 비교하는 방법.

ProblemFileError =
    .NoSolution = 정답 코드가 없습니다. `solution = "model.py"` 같은 줄을 추가하세요
    .NoSuchFile = 파일이 없습니다: { $value }. 경로는 문제 파일이 있는 폴더를 기준으로 쓰고, Windows에서도 `/`로 구분하세요
    .UnknownInputs = 알 수 없는 입력 형식입니다: { $value }. `inputs = "snake"`라고 쓰거나, 직접 정한 형식이라면 이 줄을 지우세요
    .UnknownComparison = `compare`에는 `"words"`, `"words-by-line"`, `"words-in-place"`, `"lines"`, `"exact"`, `{"{"} tolerance = 1e-6 {"}"}`, `{"{"} checker = "check.cpp" {"}"}` 중 하나를 쓰세요
    .BadTolerance = 허용 오차는 1e-6처럼 0 이상 1 미만의 수를 따옴표 없이 쓰세요
    .BadGenerators = `generators`는 `["gen.py"]`처럼 파일 목록으로 쓰세요
    .FamilyTaken = 다른 생성기나 baem이 이미 쓰는 이름입니다: { $value }. 이 생성기의 파일 이름을 바꾸세요
    .BadName = `name`에는 한 줄짜리 이름을 쓰세요

SourcesError =
    .NotOneProgram = baem이 실행할 수 있는 언어로 된 프로그램이 정확히 하나 있어야 합니다

ProgramError =
    .DoesNotBuild = 문제에 딸린 이 프로그램이 빌드되지 않습니다: { $value }
    .Failed = 문제에 딸린 프로그램 `{ $command }` 실행에 실패했습니다: { $cause }
    .NotRepeatable = 문제에 딸린 프로그램 `{ $command }`의 결과가 같은 입력에서도 실행할 때마다 다릅니다. 현재 시각이나 시드 없는 난수를 쓰면 안 됩니다

ProblemFault =
    .OnCase = 케이스 { $case }에서 { $cause }
    .OnInput = 입력 `{ $input }`에서 { $cause }

OwnProgramError =
    .Rejected = 검증기({ $validator })가 이 입력을 거부합니다({ $reason })
    .DrewInvalid = 만들어진 케이스를 쓸 수 없습니다: { $value }
    .NotText = 출력이 UTF-8 텍스트가 아닙니다

OwnProblemError =
    .NoGenerator = 이 문제에는 생성기가 없습니다. 문제 파일에 `generators = ["gen.py"]` 같은 줄을 추가하세요
    .UnknownFamily = 이 문제에 없는 생성기입니다: { $name }. 있는 생성기: { $known }

CheckerError =
    .NoVerdict = 종료 코드({ $code })가 정답도 오답도 뜻하지 않습니다{ OPTIONAL($message, before: ": ") }
    .RejectsAnswer = 정답 자체를 오답으로 판정합니다{ OPTIONAL($value, before: "(", after: ")") }
    .AcceptsAnything = 빈 출력, 아무 뜻 없는 출력 또는 숫자를 바꾼 답까지 정답으로 판정합니다. 체커는 종료 코드로 오답을 알려야 합니다(testlib은 1, Kattis는 43)

DifferenceText =
    .Differs = 출력의 { $line }번째 줄이 다릅니다(출력 `{ $actual }`, 정답 `{ $expected }`)
    .EndsEarly = 출력의 { $line }번째 줄(`{ $expected }`)이 나와야 하는데 그 전에 끝났습니다
    .GoesOn = 출력이 끝나야 하는데 { $line }번째 줄(`{ $actual }`)이 더 있습니다

MarkError =
    .NotSnake = 뱀 문제가 아니라 "{ $value }" 문제의 케이스입니다. `--problem` 옵션이 있는 명령이라면 해당 문제 파일을 지정하세요
    .OtherProblem = "{ $asked }" 문제가 아니라 "{ $of_suite }" 문제의 케이스입니다. 문제 이름만 바꾼 것이라면 이 파일에 적힌 이름도 바꾸세요
    .OtherComparison = "{ $name }" 문제의 케이스이며, 이 문제의 비교 방식은 `{ $compare }`입니다. `--trust-answers` 대신 `--problem`을 쓰거나, `--compare`, `--tolerance`, `--checker` 중 하나를 함께 지정하세요

AnswerError =
    .Differs = 저장된 정답이 정답 코드의 출력과 맞지 않습니다: { $value }
    .IsNot = 저장된 정답(`{ $stored }`)이 정답 코드의 출력(`{ $answer }`)과 다릅니다

AdditionError =
    .SuiteOfSnake = 뱀 문제용으로 만든 테스트 세트여서 다른 문제의 케이스를 추가할 수 없습니다

SuiteUsageError =
    .BadTolerance = 1e-6처럼 0 이상 1 미만의 수를 지정하세요
    .NoCases = 이 문제에는 생성기가 없으므로 `--cases`를 지정해야 합니다
    .OnlyEmptyAnswers = 정답이 모두 비어 있어서 아무것도 출력하지 않는 프로그램만 통과합니다. 정답 코드가 답을 출력하는지 확인하세요
    .DisagreesWithProblem = 테스트 세트와 문제가 서로 맞지 않으며, 어느 쪽이 틀렸는지는 알 수 없습니다. 올바르지 않은 케이스는 고치거나 지우세요. 정답 코드가 옳다면 `baem solve SUITE --problem FILE --write`를 실행해 저장된 정답을 바꾸세요

VariantRemark =
    .NoDifference = 모든 케이스에서 변형 문제의 답이 원래 문제와 같아서, 원래 뱀 문제의 풀이도 통과합니다. 바꾼 규칙이 답에 영향을 주는 케이스를 추가하세요
    .AddedDifferences = 변형 문제와 원래 문제의 답이 다른 { n-cases }를 추가했습니다
    .InvalidDraw = 만들어진 케이스를 쓸 수 없습니다: { $value }

OriginalText =
    .Name = 원래 문제를 푼 코드
    .Cause = 원래 문제를 푼 코드입니다. 출력한 답이 모두 백준 3190번 뱀의 정답과 같지만, 이 문제는 규칙이 다릅니다
    .Fix = 이 문제의 지문을 다시 읽고, 원래 문제와 달라진 규칙에 맞게 코드를 고치세요

ValidateText =
    .NoCanonicalForm = 표준 형식은 뱀 문제의 입력에만 있습니다. `--strict`와 `--fix`를 빼세요
    .NoValidator = 이 문제에는 검증기가 없어서 모든 입력을 유효한 것으로 봅니다

GenerateText =
    .OnlyForSnake = 레시피와 `--n`, `--k`, `--l`은 뱀 문제의 케이스 유형에만 쓸 수 있습니다. 직접 만든 생성기는 시드와 크기만 받습니다
    .CaseFileInSuite = 레시피에서 쓰는 케이스인데 새로 쓸 폴더 안에 있습니다. 폴더 밖으로 옮기세요
    .OwnFamily = 문제 파일에 적힌 생성기

ExportRefusal =
    .ComparisonLost = 이 문제는 체커나 허용 오차로 출력을 판정하는데, 이 패키지에는 그 설정을 담을 수 없어 채점 사이트가 맞는 출력도 오답으로 처리하게 됩니다
    .ComparesDifferently = { $format } 형식의 채점 사이트는 이 문제와 다른 방식으로 출력을 비교하므로 결과가 달라집니다. 채점 사이트의 방식을 써도 된다면 문제 파일에 `compare = "{ $rule }"` 줄을 쓰세요
    .NeedsStatement = { $format } 형식에는 지문이 필요합니다. `--statement`를 지정하거나 문제 파일에 `statement`를 적으세요
    .NeedsValidators = { $format } 형식에는 그 형식에 맞는 입력 검증기가 필요한데, baem은 뱀 문제용 검증기만 만듭니다. 케이스만 필요하면 `--format flat`을 쓰세요
