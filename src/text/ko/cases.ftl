# 케이스, 제한, 테스트 세트, 매니페스트의 오류.

Heading =
    .East = 동쪽
    .South = 남쪽
    .West = 서쪽
    .North = 북쪽

Field =
    .Size = N
    .AppleCount = K
    .AppleRow = 사과의 행
    .AppleColumn = 사과의 열
    .TurnCount = L
    .TurnSecond = X

Violation =
    .Outside = { $field } 값({ $value })이 { $min }..{ $max } 범위를 벗어납니다{ OPTIONAL($hint, before: ". ") }
    .AppleOnStart = 시작 칸인 1행 1열에는 사과를 놓을 수 없습니다
    .AppleRepeated = 사과({ $value })가 두 번 나옵니다. 사과의 위치는 모두 달라야 합니다
    .TurnOutOfOrder = X({ $at })가 앞의 X({ $previous })보다 크지 않습니다. X는 증가해야 합니다

RangeHint =
    .RowsFromOne = 행은 1부터 셉니다
    .ColumnsFromOne = 열은 1부터 셉니다
    .NeedsATurn = 방향 전환이 적어도 하나는 있어야 합니다
    .SecondsFromOne = 방향 전환은 1초가 끝난 뒤부터 할 수 있습니다
    .BoardIsFull = 보드에 더 놓을 자리가 없습니다
    .FitsLarge = `--limits large`에서는 쓸 수 있습니다

ReadError =
    .AppleCountMissing = K가 있어야 할 자리에 사과의 위치가 있습니다
    .TooFewApples = K 값은 { $count }인데 { n-apples }만 나옵니다
    .TooManyApples = K 값은 { $count }인데 사과가 더 나옵니다
    .TurnCountMissing = L이 있어야 할 자리에 방향 전환이 있습니다
    .TooFewTurns = L 값은 { $count }인데 { n-turns }만 나옵니다
    .TooManyTurns = L 값은 { $count }인데 방향 전환이 더 나옵니다
    .TurnWithoutLetter = 방향 전환 { $count }개 중 { $number }번째에 숫자만 있습니다. X 뒤에 L이나 D가 와야 합니다
    .TrailingWord = 마지막 방향 전환 뒤에 값({ $value })이 더 있습니다. 정답은 .ans 파일에 넣으세요
    .TrailingText = 마지막 방향 전환 뒤에 내용({ $value })이 더 있습니다. 한 파일에는 케이스 하나만 넣으세요
    .EndsBefore = { $value } 값이 나와야 할 자리에서 파일이 끝납니다
    .EndsBeforeLetter = 방향 전환 문자가 나와야 할 자리에서 파일이 끝납니다
    .NotANumber = { $field } 값({ $word })이 { $min }..{ $max } 범위의 정수가 아닙니다
    .BadLetter = 방향 전환 문자({ $value })가 L이나 D가 아닙니다. 왼쪽은 L, 오른쪽은 D입니다

Deviation =
    .Bom = BOM이 있습니다
    .Utf16 = UTF-16으로 저장되어 있습니다
    .CarriageReturn = Windows 줄바꿈(CR)이 있습니다
    .NoFinalNewline = 마지막 줄바꿈이 없습니다
    .Line = 이 줄은 정확히 { $expected } 꼴이어야 합니다
    .TrailingText = 마지막 방향 전환 뒤에서 파일이 끝나야 합니다

CanonicalError =
    .Deviates = 표준 형식이 아닙니다: { $value }. `baem validate --fix`로 고칠 수 있습니다

LimitsError =
    .UnknownField = 알 수 없는 제한({ $value })입니다. n, k, l, x 중에서 쓰세요
    .Outside = 제한 { $name }의 값({ $value })이 { $min }..{ $max } 범위를 벗어납니다
    .MoreTurnsThanSeconds = 제한 l({ $turns })이 제한 x({ $seconds })보다 큽니다. 방향 전환은 1초에 한 번만 할 수 있습니다
    .UnknownProfile = 알 수 없는 제한({ $value })입니다. boj나 large를 쓰거나, `n=500 k=100 l=100 x=50000`처럼 직접 적으세요

EngineError =
    .BoardTooLarge = N({ $size })이 grid 엔진에는 너무 큽니다 (최대 { $max }). sparse를 쓰세요
    .Disagreement = 엔진끼리 답이 다릅니다. baem의 버그입니다: { $value }

EngineResult =
    .Of = { $engine }: { $answer } ({ $ending }, 길이 { $length }, 방향 전환 { $turns }번)

TrustError =
    .OnlyStoredCases = `--trust-answers`를 쓰면 저장된 케이스와 정답만 쓸 수 있습니다

SuiteError =
    .NoCase = 케이스가 없습니다. 케이스는 이름이 NAME.in인 파일입니다
    .LeadsOut = 설정에 테스트 세트 밖의 파일이 적혀 있습니다: { $value }
    .NotExtensible = 케이스는 폴더에만 추가할 수 있습니다
    .NoAnswerToTrust = 정답으로 쓸 NAME.ans나 NAME.out이 없습니다
    .WrongAnswer = 저장된 정답({ $stored })이 틀렸습니다. 올바른 답은 { $reference }입니다. `baem solve --write`로 고칠 수 있습니다
    .AnswerPathTaken = 정답을 저장할 이름({ $value })이 이미 쓰이고 있습니다. 케이스 이름은 NAME.in으로 지으세요
    .CannotAddToPackage = 채점 사이트의 패키지라서 케이스를 추가해도 채점되지 않습니다. 원래의 테스트 세트에 추가한 뒤 다시 내보내세요
    .NoFreeName = 케이스에 붙일 이름이 남아 있지 않습니다
    .AnswerReplaced = 정답을 바꿨습니다: { $earlier } → { $answer }{ OPTIONAL($kept, before: ". ") }
    .NotEmpty = 비어 있지 않습니다. `--force`를 붙이면 전에 `gen`으로 만든 케이스만 바꾸고 다른 파일은 그대로 둡니다
    .WouldOverwriteUserFile = 같은 이름으로 저장해야 하는데, 전에 `gen`이 만든 내용과 다릅니다. 먼저 옮기거나 지우세요
    .ManifestEdited = `gen`이 만든 뒤에 바뀌었으므로 이 테스트 세트는 그대로 둡니다. `--out`으로 다른 폴더를 지정하세요

ManifestError =
    .Empty = 케이스가 하나도 적혀 있지 않습니다
    .DuplicateCase = 케이스({ $value })가 두 번 나옵니다
    .BadName = 케이스 이름({ $value })은 글자나 숫자로 시작하는 파일 이름이어야 하고, 폴더는 한 단계까지만 쓸 수 있습니다
    .BadSeed = 시드({ $value })가 정수가 아닙니다
    .GeneratorChanged = { $value } 케이스가 이 sha256과 맞지 않습니다. 생성기나 이 행이 바뀌었습니다
    .HashMismatch = 케이스({ $value })가 sha256 값과 맞지 않습니다. 이 행이 수정되었습니다
    .MissingCase = 테스트 세트에 { $value } 케이스가 없습니다. 파일을 되돌리거나 이 행을 지우세요
    .SourceChanged = { $case } 케이스가 이 sha256과 맞지 않습니다. 케이스를 만드는 파일({ $source })이나 이 행이 바뀌었습니다
    .BadSource = `source` 열에는 이 케이스를 만드는 파일이나 명령이 있어야 합니다

LayoutError =
    .Ignored = 배점과 제한은 빼고 케이스만 읽습니다: { $value }
    .NoCaseIn = 케이스가 든 { $value } 폴더가 없습니다
    .NoSubtasks = 서브태스크가 하나도 적혀 있지 않습니다
    .NotListed = subtasks.csv에 없으므로 이 케이스들에는 점수가 없습니다
    .NotJudged = 채점 사이트가 실행하지 않는 { n-cases }는 baem도 뺍니다
    .IncompleteSubtask = 서브태스크의 케이스를 읽을 수 없습니다: { $value }

PointsError =
    .Malformed = 배점({ $points })이 0 이상 { $max } 이하의 수가 아닙니다

ScoringError =
    .NoValidCase = 서브태스크({ $value })에 올바른 케이스가 없어 점수를 매길 수 없습니다. 케이스나 제한을 고치세요

DefinitionError =
    .BadName = 서브태스크 이름({ $name })을 폴더 이름으로 쓸 수 없습니다. 글자나 숫자로 시작하고, { $max }자 이내로 하고, / \ : * ? " < > | 문자는 빼세요
    .RepeatedName = 이름이 같은 서브태스크가 두 개 있습니다: { $value }
    .TooMany = 서브태스크가 { $max }개를 넘습니다

LibraryError =
    .PastLimits = `{ $value }` 제한을 넘는 케이스가 있습니다
