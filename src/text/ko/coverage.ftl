# 점검 항목의 이름.

Circumstance =
    .East = 동쪽으로 갈 때
    .South = 남쪽으로 갈 때
    .West = 서쪽으로 갈 때
    .North = 북쪽으로 갈 때
    .FirstRow = 1행에서
    .LastRow = N행에서
    .Row100 = 100행 이상에서
    .FirstColumn = 1열에서
    .LastColumn = N열에서
    .Column100 = 100열 이상에서
    .Inside = 벽에서 떨어진 곳에서
    .Diagonal = 대각선 위에서
    .SmallestBoard = N = 2일 때
    .NextSmallestBoard = N = 3일 때
    .WideBoard = N이 100 이상일 때
    .SecondOne = 1초에
    .BeforeFirstTurn = 첫 방향 전환 전에
    .BetweenTurns = 두 방향 전환 사이에
    .AfterLastTurn = 마지막 방향 전환 뒤에
    .TurningLeft = L로 도는 초에
    .TurningRight = D로 도는 초에
    .JustTurnedLeft = L로 돈 다음 초에
    .JustTurnedRight = D로 돈 다음 초에
    .Straight = 직진하는 중에
    .FullCrossing = 보드를 끝까지 가로지른 뒤에
    .MostMovesAfterLastTurn = 마지막 방향 전환 뒤의 직진이 그 앞보다 길 때
    .FiveMoreLeftTurns = L이 D보다 다섯 번 많을 때
    .FiveMoreRightTurns = D가 L보다 다섯 번 많을 때
    .EightyMoreTurnsToOneSide = 그 문자가 80번 더 많을 때
    .Late = 1,000초 이후에
    .VeryLate = 9,000초 이후에
    .LastMove = 살아 있는 마지막 초에
    .FirstTurn = 목록의 첫 방향 전환에서
    .LastTurn = 목록의 마지막 방향 전환에서
    .FullTurnList = L이 100 이상일 때
    .OneTurn = L = 1일 때
    .FewTurns = L이 2에서 4일 때
    .ManyTurnsTaken = 방향을 64번 이상 바꾼 뒤에
    .Eating = 사과를 먹으면서
    .JustAte = 사과를 먹은 다음 초에
    .ApplesGone = 사과를 모두 먹은 뒤에
    .FirstApple = 목록의 첫 사과에서
    .LastApple = 목록의 마지막 사과에서
    .FullAppleList = K가 100 이상일 때
    .Length1 = 길이가 1일 때
    .Length3 = 길이가 3일 때
    .Length4 = 길이가 4일 때
    .Long = 길이가 64를 넘을 때
    .Longest = 길이가 100 이상일 때
    .Unbent = 몸이 곧게 펴져 있을 때
    .FillsBoard = 뱀이 보드를 가득 채울 때
    .AteThere = 사과를 먹었던 칸에서
    .TurnedThere = 방향을 바꿨던 칸에서
    .PassedThere = 지나가기만 했던 칸에서
    .BackAtStart = 시작 칸에 처음 돌아올 때
    .VisitedTwiceBefore = 세 번 이상 지나는 칸에서
    .AfterNearMiss = 꼬리를 스친 다음 초에
    .Segment4 = 네 번째 마디에서
    .BeforeTail = 꼬리 바로 앞 마디에서

FaultyKey =
    .Swapped = 행과 열을 바꾸면
    .JoinedDigits = 숫자를 이어 붙이면
    .TimesTen = 10 x 행 + 열로 계산하면
    .RowWrap = (N - 1) x 행 + 열로 계산하면
    .Modulo64 = 열을 64로 나눈 나머지로 보면

Event =
    .NeededApple = 꼭 먹어야 하는 사과
    .CountedApple = 한 번만 먹어야 하는 사과
    .RemovedApple = 먹은 뒤 없어져야 하는 사과
    .RevisitedMeal = 먹을 때 사과를 지워야 하는 칸
    .TailMove = 꼬리가 따라와야 하는 이동
    .Turn = 정확해야 하는 방향 전환
    .MoveAfterLastTurn = 남은 방향 전환이 없는 이동
    .Return = 지나온 길로 되돌아옴
    .NearMiss = 꼬리를 아슬아슬하게 스침
    .TailHit = 꼬리에 부딪혀 끝남
    .BodyHit = 몸에 부딪혀 끝남
    .MoveOntoLaterBittenCell = 칸을 몸으로 표시해야 하는 이동
    .WallHit = 벽에 부딪혀 끝남
    .CellConfusedWithApple = 사과와 헷갈리는 빈 칸
    .ApplesConfused = 서로 헷갈리는 두 사과
    .CellConfusedWithBody = 몸과 헷갈리는 빈 칸

GoalGroup =
    .Mistakes = 실수
    .Bounds = 경계값

BoundValue =
    .Size = N = { $value }
    .Apples = K = { $value }
    .FullBoard = K = N x N - 1
    .OneTurn = L = 1
    .TurnsTaken = L = { $value }, 모든 방향 전환을 함
    .All = 동시에 N = { $size }, K = { $apples }, L = { $turns }
    .TurnSecond = X = { $value }
    .Row = { $value }행에서 먹는 사과
    .Column = { $value }열에서 먹는 사과
    .Length = 길이가 { $value }인 뱀
    .Seconds = { $value }초짜리 게임

Deciding =
    .Share = { $examined }개 중 { $deciding }개 ({ $percent }%)

ExamineError =
    .TooLong = 게임이 { $seconds }초 동안 이어지는데, { $max }초까지만 분석할 수 있습니다

WorkValue =
    .BodyScan = 몸통을 훑는 풀이의 연산 { $value }번
    .AppleScan = 사과 목록을 훑는 풀이의 연산 { $value }번
    .TurnScan = 방향 전환 목록을 훑는 풀이의 연산 { $value }번
    .WholeBoard = 뱀이 지나는 행의 칸 { $value }개
