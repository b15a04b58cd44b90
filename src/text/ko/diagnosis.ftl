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
    .Undefined = 코드에 정의되지 않은 동작이 있어서, 런타임 에러가 나거나 빌드 방법에 따라 답이 달라집니다. 이런 코드는 실행 결과가 운에 달려 있으니, 함께 표시된 줄부터 고치세요.
    .Unsteady = 같은 입력인데도 실행할 때마다 답이 달라집니다. 초기화하지 않은 변수, 범위를 벗어난 인덱스, 난수나 현재 시각을 쓰는 곳이 있는지 보세요.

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
    .ReadsFile = 표준 입력이 아니라 파일에서 입력을 읽습니다. 파일을 여는 줄을 지우고 표준 입력에서 읽으세요
    .ClosedFile = 파일을 열려고 했지만, 제출한 코드는 파일을 열 수 없습니다

Doubt =
    .FewResults = 어떤 실수인지 가려내기에는 결과가 너무 적습니다. `baem stress`는 `--shrink-time`으로 정한 시간 동안 케이스를 더 실행해 봅니다
    .LongGames = 게임이 너무 길어 알려진 실수와 하나하나 비교할 수 없습니다. `baem stress`는 작은 케이스로 확인합니다
    .Interrupted = 진단이 중단되었습니다

Explanation =
    .Mistake = { $name }: { $sentence }
    .OrMistake = 또는 { $name }: { $sentence }
    .LittleEvidence = { n-cases } 중 틀린 { $failures }개만 보고 내린 진단입니다. `baem stress`로 더 확인할 수 있습니다.
    .Untested = 지금까지의 결과와 들어맞는 진단이지만, 새 케이스로 확인하지는 않았습니다. `baem stress`로 확인할 수 있습니다.
    .Slow = 끝까지 실행된 케이스는 모두 맞았지만 너무 느립니다. 실행 시간이 { $value }에 비례해 늘어나는 것으로 보입니다.
    .Unknown = 알려진 실수로는 설명되지 않는 결과가 있어서 정확한 원인을 찾지 못했습니다.
    .Guess = 확실하지는 않지만, 이 케이스로 추정한 원인은 다음과 같습니다. { $sentence }{ OPTIONAL($name, before: " (", after: ")") }
    .OtherGuess = 역시 확실하지는 않지만, 이렇게 추정할 수도 있습니다. { $sentence }{ OPTIONAL($name, before: " (", after: ")") }
    .GuessFix = { $count ->
        [1] 추정이
       *[other] 첫 번째 추정이
    } 맞다면 이렇게 고쳐 보세요. { $fix }
    .OtherCause = 원인이 다음과 같을 수도 있습니다. { $value }
    .NotDetermined = 원인을 판단하지 못했습니다.
    .Constant = 모든 케이스에서 { $value }만 출력했습니다. 게임이 항상 같은 시각에 끝나지는 않는지, 답을 담은 변수가 갱신되는지 확인하세요.
    .EndsAtOnce = 모든 케이스에서 { $value }만 출력했습니다. 시간을 세는 변수가 늘어나는지, 첫 이동에서 게임이 끝나지는 않는지 보세요. 충돌을 검사할 때 머리를 머리 자신과 비교하거나 벽 검사의 조건을 반대로 쓰면 게임이 바로 끝납니다.
    .Undecided = { DiagnosisName.Undecided }: { $value }

Pattern =
    .FailsEveryCase = 모든 케이스에서 틀렸습니다.
    .SharedClaims = 틀린 케이스에는 공통점이 있습니다. { $claims }.
    .Always = { $value }
    .AlwaysEmpty = { SameResultText.PrintsNothing }
    .NotANumber = 틀릴 때는 숫자 하나가 아닌 다른 내용을 출력합니다.
    .SameVerdict = 틀릴 때의 결과는 항상 { verdict-value }입니다.
    .TooHigh = 틀린 답은 모두 정답보다 { OPTIONAL($by, after: "만큼 ") }큽니다.
    .TooLow = 틀린 답은 모두 정답보다 { OPTIONAL($by, after: "만큼 ") }작습니다.
    .FirstWrong = 이 게임을 { $second }초 직전까지만 진행하면 답이 맞고, { $second }초까지 진행하면 틀립니다.
    .WrongOnStraightRun = 사과가 없는 보드에서 동쪽 벽까지 직진만 하는 게임도 틀립니다.
    .WrongFromIdleLines = 뱀이 먹지 않는 사과와 게임이 끝난 뒤의 방향 전환을 이 입력에서 빼면 답이 맞습니다.
    .Recorded = { $value }

SameResultText =
    .Prints = 틀릴 때는 항상 { $value }만 출력합니다.
    .PrintsNothing = 틀릴 때는 항상 아무것도 출력하지 않습니다.
    .Crashes = 틀릴 때는 항상 런타임 에러가 납니다.
    .NeverEnds = 틀릴 때는 항상 프로그램이 끝나지 않습니다.

PatternAdvice =
    .CompareSecond = 이 입력으로 실행하면서 뱀의 위치와 방향을 매초 출력해 보고, { $value }초의 상태를 재생 화면과 비교하세요.
    .CheckBasics = 입력을 읽는 부분, 한 칸 움직이는 부분, 시간을 세는 부분, 벽을 검사하는 부분을 차례로 확인하세요.
    .CheckInput = 읽어 들인 사과와 방향 전환을 출력해서 값과 순서가 맞는지 확인하세요.

SecondText =
    .Moves = { $second }초에는 머리가 { $row }행 { $column }열로 이동합니다.
    .Eats = { $second }초에는 { $row }행 { $column }열의 사과를 먹고 길이가 { $length }칸이 됩니다.
    .JustMissesTail = { $second }초에는 꼬리가 방금 떠난 { $row }행 { $column }열로 머리가 들어갑니다.
    .HitsWall = { $second }초에는 머리가 { $wall } 벽에 부딪힙니다.
    .HitsBody = { $second }초에는 머리가 { $row }행 { $column }열에서 몸에 부딪힙니다.
    .HitsTail = { $second }초에는 머리가 { $row }행 { $column }열에서 꼬리에 부딪힙니다.
    .AfterTurn = { $value }으로 방향을 바꾼 뒤의 첫 이동입니다.

Growth =
    .Seconds = 게임 시간
    .SecondsSquared = 게임 시간의 제곱
    .SecondsTimesLength = 게임 시간과 뱀 길이의 곱
    .SecondsTimesLengthSquared = 게임 시간에 뱀 길이의 제곱을 곱한 값
    .SecondsTimesArea = 게임 시간과 보드 칸 수의 곱
    .SecondsTimesApples = 게임 시간과 사과 개수의 곱
    .Area = 보드의 칸 수

GrowthFix =
    .EachSecond = 게임의 1초를 처리하는 데 너무 오래 걸립니다. 게임은 10,000초까지 이어질 수 있으니, 게임을 진행하는 반복문 안에 또 다른 반복문이나 복사, `sleep` 호출이 있는지 보세요.
    .History = 매초 길어지는 리스트를 그때마다 검색하거나 복사하는지 보세요. 지금 몸이 있는 칸만 저장하면 됩니다.
    .Body = 매초 몸 전체를 검색하거나 복사하거나 한 칸씩 미는 곳이 있는지 보세요. 몸이 있는 칸은 보드나 집합에 표시하고, 양 끝만 바꾸세요.
    .Board = 보드 전체를 훑거나 복사하지 마세요. 한 번 움직일 때 바뀌는 칸은 머리와 꼬리뿐입니다.
    .Apples = 매초 모든 사과를 훑지 마세요. 사과는 보드나 집합에 넣어 두세요.

Claim =
    .Fact = { $value }
    .AtLeast = { $measure } { $min } 이상입니다
    .AtMost = { $measure } { $max ->
        [0] 0입니다
       *[other] { $max } 이하입니다
    }

# `Claim`의 주어이므로 조사까지 붙여 둔다.
Measure =
    .Size = 보드의 크기 N이
    .Apples = 사과의 개수 K가
    .Turns = 방향 전환의 개수 L이
    .LastTurn = 마지막 방향 전환의 시각 X가
    .Answer = 정답이
    .Length = 게임이 끝날 때 뱀의 길이가
    .TurnsTaken = 뱀이 방향을 바꾼 횟수가

Fact =
    .HitsWall = 뱀이 벽에 부딪혀 게임이 끝납니다
    .HitsItself = 뱀이 자기 몸에 부딪혀 게임이 끝납니다
    .HitsTail = 뱀이 꼬리에 부딪혀 게임이 끝납니다
    .HitsBody = 뱀이 꼬리가 아닌 몸통에 부딪혀 게임이 끝납니다
    .HitsEastWall = 뱀이 동쪽 벽에 부딪혀 게임이 끝납니다
    .HitsSouthWall = 뱀이 남쪽 벽에 부딪혀 게임이 끝납니다
    .HitsWestWall = 뱀이 서쪽 벽에 부딪혀 게임이 끝납니다
    .HitsNorthWall = 뱀이 북쪽 벽에 부딪혀 게임이 끝납니다
    .EndsAfterTurn = 방향을 바꾸고 1초 뒤에 게임이 끝납니다
    .TurnAtEnd = 뱀이 부딪히는 시각에 방향 전환이 예정되어 있습니다
    .OutlivesTurns = 마지막 방향 전환 뒤에도 뱀이 한 칸 이상 나아갑니다
    .AllTurnsReached = 뱀이 입력의 방향 전환을 모두 마칩니다
    .TurnUnreached = 방향 전환이 남은 채로 게임이 끝납니다
    .TurnsInSecondOne = 뱀이 첫 이동 직후에 방향을 바꿉니다
    .TurnsInARow = 뱀이 2초 연속으로 방향을 바꿉니다
    .TurnsSameWay = 뱀이 같은 쪽으로 두 번 잇달아 돕니다
    .TurnsLeft = 뱀이 왼쪽으로 한 번 이상 돕니다
    .TurnsRight = 뱀이 오른쪽으로 한 번 이상 돕니다
    .LeftFromEast = 뱀이 동쪽으로 가다가 왼쪽(L)으로 돕니다
    .LeftFromSouth = 뱀이 남쪽으로 가다가 왼쪽(L)으로 돕니다
    .LeftFromWest = 뱀이 서쪽으로 가다가 왼쪽(L)으로 돕니다
    .LeftFromNorth = 뱀이 북쪽으로 가다가 왼쪽(L)으로 돕니다
    .RightFromEast = 뱀이 동쪽으로 가다가 오른쪽(D)으로 돕니다
    .RightFromSouth = 뱀이 남쪽으로 가다가 오른쪽(D)으로 돕니다
    .RightFromWest = 뱀이 서쪽으로 가다가 오른쪽(D)으로 돕니다
    .RightFromNorth = 뱀이 북쪽으로 가다가 오른쪽(D)으로 돕니다
    .Eats = 뱀이 사과를 하나 이상 먹습니다
    .EatsAll = 뱀이 사과를 모두 먹습니다
    .AppleLeft = 사과가 남은 채로 게임이 끝납니다
    .EatsInSecondOne = 뱀이 첫 이동에서 사과를 먹습니다
    .EatsWhileTurning = 뱀이 사과를 먹은 칸에서 방향을 바꿉니다
    .EatsAfterTurn = 뱀이 방향을 바꾸고 1초 뒤에 사과를 먹습니다
    .EatsInARow = 뱀이 2초 연속으로 사과를 먹습니다
    .EatsAfterLastTurn = 뱀이 마지막 방향 전환 뒤에 사과를 먹습니다
    .EatsFirstApple = 뱀이 입력의 첫 번째 사과를 먹습니다
    .EatsLastApple = 뱀이 입력의 마지막 사과를 먹습니다
    .EatsInFirstRow = 뱀이 1행에 있는 사과를 먹습니다
    .EatsInFirstColumn = 뱀이 1열에 있는 사과를 먹습니다
    .EatsInLastRow = 뱀이 N행에 있는 사과를 먹습니다
    .EatsInLastColumn = 뱀이 N열에 있는 사과를 먹습니다
    .AppleOnFarEdge = N행이나 N열에 사과가 있습니다
    .ApplesUnsorted = 입력의 사과가 위치순으로 정렬되어 있지 않습니다
    .ReachesLastRow = 머리가 N행까지 갑니다
    .ReachesLastColumn = 머리가 N열까지 갑니다
    .Returns = 머리가 이미 지나온 칸으로 돌아옵니다
    .ReturnsToStart = 머리가 1행 1열로 돌아옵니다
    .ReturnsToMeal = 머리가 사과를 먹었던 칸으로 돌아옵니다
    .NearMiss = 꼬리가 방금 떠난 칸으로 머리가 들어갑니다
    .TailHitOrNearMiss = 머리가 꼬리에 부딪히거나, 꼬리가 방금 떠난 칸으로 들어갑니다
    .OddSize = 보드의 크기 N이 홀수입니다
    .EvenSize = 보드의 크기 N이 짝수입니다

GameEvent =
    .Eats = ({ $cell })의 사과를 먹음, 길이 { $length }
    .Turns = { $side }: { $heading }으로 방향 전환
    .NearMiss = 꼬리가 방금 떠난 ({ $value }) 칸으로 이동
    .RunsThrough = ({ $value })에서 몸을 뚫고 지나감
    .HitsWall = { $value } 벽에 부딪힘
    .HitsBody = ({ $value })에서 몸에 부딪힘
    .HitsTail = ({ $value })에서 꼬리에 부딪힘
    .GivesUp = 뱀이 살아 있는데 멈춤
    .Ends = { $value }

Difference =
    .None = 이 케이스에서는 실수가 드러나지 않습니다. 두 게임이 같습니다.
    .SameOutput = 두 게임은 { $second }초에 처음 달라집니다. 그래도 이 케이스에서는 맞는 결과({ $output })가 나옵니다.
    .WrongOutput = 두 게임은 { $second }초에 처음 달라집니다. 이 실수가 있으면 틀린 결과({ $output })가 나옵니다.

ReplayError =
    .TooLong = 게임이 { $seconds }초 동안 이어지는데, { $max }초까지만 보여 줄 수 있습니다
