# 각 유형이 노리는 것, 범위와 레시피의 오류.

Family =
    .random = 뱀이 무작위로 돌아다니며 사과를 먹다가 벽이나 자기 몸에 부딪힙니다
    .uniform = 모든 값을 고르게 무작위로 뽑습니다. 대부분 첫 방향 전환 전에 끝납니다
    .max-n = N이 최대입니다. 뱀이 마지막 행과 마지막 열에 닿고, 두 곳에서 모두 사과를 먹습니다
    .dense-apples = K가 최대이거나 보드가 사과로 가득 차고, 뱀이 그 대부분을 먹습니다
    .many-turns = L이 최대이고, 방향 전환의 90% 이상을 실제로 합니다
    .longest = 가능한 가장 긴 게임과, 그 90% 이상 되는 게임입니다. X가 최댓값까지 나옵니다
    .tail-chase = 머리가 정확히 꼬리 칸에 부딪혀 끝납니다. 모든 짝수 길이가 나옵니다
    .near-miss = 꼬리가 방금 떠난 칸에 머리가 들어가 살아남습니다
    .self-bite = 몸에 부딪혀 끝납니다: 아무 마디, 꺾인 곳, 사과를 먹은 칸, 시작 칸
    .revisit = 이미 먹은 사과의 칸, 지나온 길, 시작 칸으로 되돌아옵니다
    .coast = 마지막 방향 전환 뒤에 사과를 먹거나, 몸에 부딪히거나, 꼬리를 스치거나, 보드를 끝까지 가로지릅니다
    .spin = 1초와 2초에 서로 다른 쪽으로 돈 뒤, 한쪽으로만 계속 돕니다
    .walls = 벽을 따라가다 벽에 부딪힙니다. 모서리에서 끝나거나 방향 전환이 남는 경우가 많습니다
    .tiny = N이 2에서 4입니다. 사과로 가득 찬 보드를 뱀이 다 채우기도 합니다
    .mixed = 범위를 맞출 수 있는 다른 유형들 중에서 가중치에 따라 뽑습니다
    .any-limits = 직사각형 경로와 자유로운 직진으로, 충돌과 스침이 자주 나옵니다. 어떤 범위와 제한에도 맞습니다
    .extremes = N이 최대이고, 가장 긴 뱀, 가장 긴 게임, 모든 방향 전환, 먼 곳의 사과, 가득 찬 목록이 나옵니다
    .long-snake = 몸통을 훑는 풀이에 가장 무거운 케이스: 처음부터 사과를 먹고 길어진 뱀이 최대한 오래 돕니다
    .full-lists = 사과나 방향 전환 목록을 훑는 풀이에 가장 무거운 케이스: K와 L이 최대이고, 사과를 먹지 않은 채 오래 돕니다

Purpose =
    .CircleTheEdge = 가장자리를 돌려면
    .FollowTheTail = 꼬리를 따라 한 바퀴 돌려면
    .CrossAfterTurns = 방향 전환을 모두 마치고 보드를 가로지르려면
    .Revisit = 지나온 길로 되돌아오려면
    .Spin = 양쪽으로 돈 뒤 한 바퀴를 돌려면
    .HitTheBody = 한 바퀴 돌아 몸에 부딪히려면
    .Eat = 사과를 먹으려면
    .ReachTheCorner = 반대편 모서리에 닿으려면
    .FollowAWall = 벽을 따라가려면
    .Turn = 방향 전환을 하려면

RangeError =
    .Empty = 범위({ $value })가 비어 있습니다. 작은 값을 앞에 쓰세요
    .Malformed = 범위({ $value })는 제한 안에서 7이나 2..100 꼴로 써야 합니다
    .UnknownField = n, k, l의 범위가 아닙니다: { $value }

ScopeError =
    .Outside = { $name }의 범위({ $span })가 `{ $limits }` 제한의 범위인 { $min }..{ $max } 밖입니다. 제한은 `--limits`로 바꿀 수 있습니다
    .NoRoom = 사과 { $apples }개를 놓을 수 없습니다. { $size } x { $size } 보드에는 { $room }개까지만 들어갑니다
    .TooSmall = { $purpose } { $name } 값이 { $min } 이상이어야 하는데, 지금은 { $span }입니다
    .TooFewSeconds = { $purpose } X가 { $needed }까지 필요한데, 제한은 { $allowed }입니다
    .NoFreeCells = 사과 { $apples }개로 보드가 가득 찹니다. { $purpose } 사과 없는 칸이 { $cells }개 필요합니다
    .NoApple = K가 0이면 먹을 사과가 없습니다
    .CannotEat = { $size } x { $size } 보드에서 방향 전환 { $turns }번으로는 사과 { $apples }개 중 { $eaten }개만 먹을 수 있습니다. L이나 N을 늘리거나 K를 줄이세요
    .BoardTooLarge = 여기서는 N이 { $max } 이하여야 하는데, 이 범위에는 { $needed } 이상이 필요합니다

GenerateError =
    .UnknownFamily = 알 수 없는 유형({ $name })입니다. 쓸 수 있는 유형: { $known }
    .Unmet = { $family }: { $cause }
    .NoSample = 예제 { $value }번은 없습니다
    .BreaksLimits = { $family } { $seed } 케이스가 `{ $limits }` 제한을 어깁니다: { $cause }
    .SeedOverflow = { $first }부터 시드 { $count }개를 쓰면 시드의 최댓값({ $max })을 넘습니다
    .NotExamined = { $family } { $seed }: { $cause }
    .FailsAudit = 케이스를 어떻게 골라도 점검을 통과하지 못합니다. 채우지 못한 항목의 예: `{ $group }: { $goal }`

RecipeError =
    .NotFound = 그런 파일이 없고, 내장 레시피({ $built_in })도 아닙니다
    .NoFormat = 레시피는 `format = { $value }` 줄로 시작해야 합니다
    .NoCases = 레시피에 케이스가 없습니다. [[cases]] 표를 추가하세요
    .NoCandidates = `pass_audit`에는 고를 후보가 필요합니다. 그룹에 `candidates`를 지정하세요
    .BadCandidates = candidates는 count({ $count }) 이상 { $max } 이하여야 합니다
    .TooManyCases = 이 그룹까지 더하면 레시피의 케이스와 후보가 { $max }개를 넘습니다
    .BadLimits = limits는 "boj", "large" 또는 정수로 된 표여야 합니다
    .SubtasksInFormat1 = 서브태스크를 쓰려면 `format = 2`여야 합니다
    .WiderLimits = 서브태스크의 제한(`{ $own }`)이 레시피의 제한(`{ $recipe }`)보다 넓습니다
    .CountAndGroups = 서브태스크에는 `count`와 `family` 그룹 중 하나만 쓸 수 있습니다
    .BadCount = 개수는 1 이상 { $max } 이하여야 합니다. 더 많이 만들려면 `mixed` 같은 유형을 쓰세요
    .CountOfOtherRecipe = `--count`는 `contest`나 한 유형에만 쓸 수 있습니다. 이 레시피에는 개수가 따로 적혀 있습니다
    .BadFamily = family는 따옴표로 감싼 이름이거나 그런 이름의 목록이어야 합니다
    .OwnCasesBeforeFormat3 = `command`와 `files`를 쓰려면 `format = 3`이어야 합니다
    .NotOneSource = 그룹에는 `family`, `command`, `files` 중 정확히 하나가 있어야 합니다
    .BadFiles = files는 따옴표로 감싼 패턴이거나 그런 패턴의 목록이어야 합니다
    .KeyDoesNotApply = `{ $source }` 그룹에는 `{ $key }` 키를 쓸 수 없습니다

Shortfall =
    .Samples = `{ $limits }` 제한에 맞지 않는 예제 { $samples }개를 뺐습니다
    .Families = `{ $limits }` 제한에 맞출 수 없는 유형을 뺐습니다: { $families }
    .FewerCases = `{ $limits }` 제한에서는 서로 다른 { n-cases }만 찾았습니다
    .Goals = baem이 고른 { n-cases }만으로는 모든 실수와 상황을 확인할 수 없습니다. 원래 뱀 문제의 알려진 실수 중 잡지 못하는 것: { $mistakes }, 빠진 상황과 경계값: { $others }

RecipeRemark =
    .InSubtask = { $name }: { $remark }

OwnCaseError =
    .BadCommand = 명령이 비어 있거나 따옴표가 닫히지 않았습니다
    .NoProgram = 파일이 아닙니다: { $value }. 명령은 `zigzag.py 1000`처럼 생성기의 소스로 시작하세요
    .NoSeed = 이대로는 모든 케이스가 똑같습니다. 인자에 `{ $placeholder }` 자리를 넣으세요
    .BadPattern = 올바른 패턴이 아닙니다({ $pattern }): { $cause }
    .NoFileMatches = 패턴({ $value })에 맞는 파일이 없습니다. 경로는 레시피가 있는 폴더에서 시작합니다

OwnInputError =
    .Invalid = { $cause } (케이스 `{ $case }`, 제한 `{ $limits }`)
    .InvalidOutput = 인자가 `{ $arguments }`일 때 출력의 { $line }번째 줄이 잘못되었습니다: { $cause }
