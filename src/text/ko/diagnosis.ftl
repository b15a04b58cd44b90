# 진단, 그리고 다시 보기에 나오는 일.

Predicted =
    .Prints = { $value } 출력
    .PrintsNothing = 출력 없음
    .Crashes = 런타임 에러
    .NeverEnds = 무한 루프
    .PlaysOn = 게임을 계속함

DiagnosisName =
    .Unknown = 원인을 찾지 못함
    .Constant = 항상 같은 출력
    .Slow = 너무 느림
    .Undecided = 판단 보류

CauseName =
    .Unsteady = 결과가 매번 다름
    .Undefined = 정의되지 않은 동작

CauseText =
    .Undefined = { CauseName.Undefined }: 런타임 에러가 나거나, 빌드 방법에 따라 답이 달라집니다. 이런 프로그램의 결과는 운에 달려 있으니 비고에 나온 줄부터 고치세요.
    .Unsteady = { CauseName.Unsteady }: 같은 입력에도 답이 달라집니다. 초기화하지 않은 변수, 범위를 벗어난 인덱스, 난수나 시각을 쓰는 곳이 있는지 보세요.

PlainCause =
    .NoCode = 코드 없음
    .MissingModule = 모듈 없음
    .ReadsFile = 파일에서 입력을 읽음
    .WritesFile = 파일에 답을 씀
    .NeverReads = 입력을 읽지 않음
    .ExitCode = 종료 코드가 0이 아님
    .ExtraOutput = 불필요한 출력
    .InvisibleCharacter = 보이지 않는 문자

StudentHint =
    .ReadsFile = 표준 입력이 아니라 파일에서 입력을 읽습니다. 파일을 여는 줄을 지우세요
    .ClosedFile = 파일을 열려고 했지만, 제출한 코드는 파일을 열 수 없습니다

Doubt =
    .FewResults = 실수를 특정하기에는 결과가 너무 적습니다. `baem stress`는 `--shrink-time` 안에서 케이스를 더 실행해 봅니다
    .LongGames = 게임이 너무 길어 알려진 실수와 하나하나 비교할 수 없습니다. `baem stress`는 작은 케이스로 확인합니다
    .Interrupted = 진단이 중단되었습니다

Explanation =
    .Mistake = { $name }: { $sentence }
    .OrMistake = 또는 { $name }: { $sentence }
    .LittleEvidence = { n-cases } 중 틀린 { $failures }개만 보고 내린 진단입니다. `baem stress`로 더 확인할 수 있습니다.
    .Untested = 결과와는 맞지만 새 케이스로 확인하지는 않았습니다. `baem stress`로 확인할 수 있습니다.
    .Slow = { DiagnosisName.Slow }: 끝까지 실행된 케이스는 모두 맞았습니다. 실행 시간은 { $value }에 비례한다고 볼 때 가장 잘 설명됩니다.
    .Unknown = { DiagnosisName.Unknown }{ OPTIONAL($in_common, before: "; ") }
    .Constant = { DiagnosisName.Constant }: 모든 케이스에서 { $value }만 출력했습니다. 게임이 항상 같은 시각에 끝나지는 않는지, 답을 담은 변수가 갱신되는지 확인하세요.
    .EndsAtOnce = { DiagnosisName.Constant }: 모든 케이스에서 { $value }만 출력했습니다. 시간을 세는 변수가 늘어나는지, 첫 이동에서 게임이 끝나지는 않는지 보세요. 충돌 검사가 머리 자신과 비교하거나 벽 검사의 조건이 뒤집혀 있으면 그렇게 됩니다.
    .Undecided = { DiagnosisName.Undecided }: { $value }

Pattern =
    .FailsEveryCase = 모든 케이스에서 틀립니다
    .SharedClaims = 틀린 케이스 { $failures }개의 공통점: { $claims } (맞은 { $passes }개 중에서는 { $alike }개가 해당. 원인을 찾으려고 더 실행한 케이스가 있으면 함께 센 수)
    .Always = 틀릴 때의 결과는 항상 { $value }입니다
    .AlwaysEmpty = 틀릴 때는 항상 출력이 비어 있습니다
    .NotANumber = 출력이 숫자 하나가 아닙니다
    .SameVerdict = 틀릴 때는 항상 { $value }입니다
    .TooHigh = 틀린 답은 모두 정답보다 { OPTIONAL($by, after: "만큼 ") }큽니다
    .TooLow = 틀린 답은 모두 정답보다 { OPTIONAL($by, after: "만큼 ") }작습니다
    .FirstWrong = { $second }초 직전까지로 줄인 게임은 맞히지만, { $second }초({ $events })가 들어가면 틀립니다
    .WrongOnStraightRun = 사과가 없는 보드에서 동쪽 벽까지 직진만 하는 게임도 틀립니다
    .WrongFromIdleLines = 먹지 않는 사과와 게임이 끝난 뒤의 방향 전환을 입력에서 빼면 같은 게임을 맞히므로, 입력을 읽고 정렬하고 저장하는 부분을 보세요
    .Recorded = { $value }

CutText =
    .Moves = ({ $value }) 칸으로 이동
    .AfterTurn = { $at }초에 { $turn }한 뒤의 첫 이동

Growth =
    .Seconds = 게임 시간
    .SecondsSquared = 게임 시간의 제곱
    .SecondsTimesLength = 게임 시간 x 뱀의 길이
    .SecondsTimesLengthSquared = 게임 시간 x 뱀 길이의 제곱
    .SecondsTimesArea = 게임 시간 x N x N
    .SecondsTimesApples = 게임 시간 x K
    .Area = N x N

GrowthFix =
    .EachSecond = 1초를 처리하는 데 너무 오래 걸립니다. 게임은 10,000초까지 이어지니, 반복문 안에 또 다른 반복, 복사, 대기가 있는지 보세요.
    .History = 매초 길어지는 리스트를 매초 검색하거나 복사하는지 보세요. 지금의 몸만 가지고 있으면 됩니다.
    .Body = 매초 몸 전체를 검색하거나 복사하거나 한 칸씩 미는 곳이 있는지 보세요. 몸이 있는 칸은 보드나 집합에 표시하고, 양 끝만 바꾸세요.
    .Board = 보드 전체를 훑거나 복사하지 마세요. 한 번 움직일 때 바뀌는 칸은 머리와 꼬리뿐입니다.
    .Apples = 매초 모든 사과를 훑지 마세요. 사과는 보드나 집합에 넣어 두세요.

Claim =
    .Fact = { $value }
    .AtLeast = { $measure } ≥ { $min }
    .AtMost = { $measure } { $max ->
        [0] = 0
       *[other] ≤ { $max }
    }

Measure =
    .Size = N
    .Apples = K
    .Turns = L
    .LastTurn = 마지막 X
    .Answer = 정답
    .Length = 마지막 길이
    .TurnsTaken = 방향을 바꾼 횟수

Fact =
    .HitsWall = 벽에 부딪힘
    .HitsItself = 자기 몸에 부딪힘
    .HitsTail = 꼬리에 부딪힘
    .HitsBody = 꼬리가 아닌 몸에 부딪힘
    .HitsEastWall = 동쪽 벽에 부딪힘
    .HitsSouthWall = 남쪽 벽에 부딪힘
    .HitsWestWall = 서쪽 벽에 부딪힘
    .HitsNorthWall = 북쪽 벽에 부딪힘
    .EndsAfterTurn = 방향을 바꾼 다음 초에 끝남
    .TurnAtEnd = 부딪히는 초에 방향 전환이 적혀 있음
    .OutlivesTurns = 마지막 방향 전환 뒤에도 살아 있음
    .AllTurnsReached = 방향 전환을 모두 함
    .TurnUnreached = 하지 못한 방향 전환이 남음
    .TurnsInSecondOne = 1초에 방향을 바꿈
    .TurnsInARow = 2초 연속으로 방향을 바꿈
    .TurnsSameWay = 같은 쪽으로 두 번 잇달아 돎
    .TurnsLeft = 왼쪽 회전이 있음
    .TurnsRight = 오른쪽 회전이 있음
    .LeftFromEast = 동쪽으로 가다가 L로 회전함
    .LeftFromSouth = 남쪽으로 가다가 L로 회전함
    .LeftFromWest = 서쪽으로 가다가 L로 회전함
    .LeftFromNorth = 북쪽으로 가다가 L로 회전함
    .RightFromEast = 동쪽으로 가다가 D로 회전함
    .RightFromSouth = 남쪽으로 가다가 D로 회전함
    .RightFromWest = 서쪽으로 가다가 D로 회전함
    .RightFromNorth = 북쪽으로 가다가 D로 회전함
    .Eats = 사과를 먹음
    .EatsAll = 사과를 모두 먹음
    .AppleLeft = 사과가 남음
    .EatsInSecondOne = 1초에 사과를 먹음
    .EatsWhileTurning = 방향을 바꾸는 초에 사과를 먹음
    .EatsAfterTurn = 방향을 바꾼 다음 초에 사과를 먹음
    .EatsInARow = 2초 연속으로 사과를 먹음
    .EatsAfterLastTurn = 마지막 방향 전환 뒤에 사과를 먹음
    .EatsFirstApple = 목록의 첫 사과를 먹음
    .EatsLastApple = 목록의 마지막 사과를 먹음
    .EatsInFirstRow = 1행에서 사과를 먹음
    .EatsInFirstColumn = 1열에서 사과를 먹음
    .EatsInLastRow = N행에서 사과를 먹음
    .EatsInLastColumn = N열에서 사과를 먹음
    .AppleOnFarEdge = N행이나 N열에 사과가 있음
    .ApplesUnsorted = 사과가 정렬되어 있지 않음
    .ReachesLastRow = 머리가 N행에 닿음
    .ReachesLastColumn = 머리가 N열에 닿음
    .Returns = 지나온 칸으로 돌아옴
    .ReturnsToStart = 1행 1열로 돌아옴
    .ReturnsToMeal = 사과를 먹은 칸으로 돌아옴
    .NearMiss = 꼬리를 아슬아슬하게 스침
    .TailHitOrNearMiss = 꼬리에 부딪히거나 스침
    .OddSize = N이 홀수
    .EvenSize = N이 짝수

GameEvent =
    .Eats = ({ $cell })의 사과를 먹음, 길이 { $length }
    .Turns = { $side }: { $heading }으로 방향 전환
    .NearMiss = ({ $value })에서 꼬리를 스침
    .RunsThrough = ({ $value })에서 몸을 뚫고 지나감
    .HitsWall = { $value } 벽에 부딪힘
    .HitsBody = ({ $value })에서 몸에 부딪힘
    .HitsTail = ({ $value })에서 꼬리에 부딪힘
    .GivesUp = 뱀이 살아 있는데 멈춤
    .Ends = { $value }

Difference =
    .None = 이 케이스에서는 실수가 드러나지 않습니다. 두 게임이 같습니다.
    .SameOutput = { $second }초에 처음 달라지지만, 이 실수가 있어도 결과({ $output })는 맞습니다.
    .WrongOutput = { $second }초에 처음 달라집니다. 이 실수가 있는 풀이의 결과: { $output }

ReplayError =
    .TooLong = 게임이 { $seconds }초 동안 이어지는데, { $max }초까지만 보여 줄 수 있습니다
