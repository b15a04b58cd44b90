# The names of the goals that an audit looks for.

Circumstance =
    .East = heading east
    .South = heading south
    .West = heading west
    .North = heading north
    .FirstRow = in row 1
    .LastRow = in row N
    .Row100 = in row 100 or beyond
    .FirstColumn = in column 1
    .LastColumn = in column N
    .Column100 = in column 100 or beyond
    .Inside = away from the walls
    .Diagonal = on the diagonal
    .SmallestBoard = with N = 2
    .NextSmallestBoard = with N = 3
    .WideBoard = with N of 100 or more
    .SecondOne = in second 1
    .BeforeFirstTurn = before the first turn
    .BetweenTurns = between two turns
    .AfterLastTurn = after the last turn
    .TurningLeft = with an L in that second
    .TurningRight = with a D in that second
    .JustTurnedLeft = a second after an L
    .JustTurnedRight = a second after a D
    .Straight = on a straight run
    .FullCrossing = after a full crossing of the board
    .MostMovesAfterLastTurn = after coasting for longer than the turns took
    .FiveMoreLeftTurns = after five more L than D
    .FiveMoreRightTurns = after five more D than L
    .EightyMoreTurnsToOneSide = with a lead of 80 for that letter
    .Late = from second 1,000 on
    .VeryLate = from second 9,000 on
    .LastMove = in the last second survived
    .FirstTurn = at the first turn of the list
    .LastTurn = at the last turn of the list
    .FullTurnList = with L of 100 or more
    .OneTurn = with L = 1
    .FewTurns = with L from 2 to 4
    .ManyTurnsTaken = after 64 turns or more
    .Eating = while eating
    .JustAte = a second after an apple
    .ApplesGone = with every apple eaten
    .FirstApple = on the first apple of the list
    .LastApple = on the last apple of the list
    .FullAppleList = with K of 100 or more
    .Length1 = at length 1
    .Length3 = at length 3
    .Length4 = at length 4
    .Long = at a length over 64
    .Longest = at a length of 100 or more
    .Unbent = with no bend in the body
    .FillsBoard = when the snake fills the board
    .AteThere = where it ate
    .TurnedThere = where it turned
    .PassedThere = where it only passed
    .BackAtStart = on its first return to the start
    .VisitedTwiceBefore = on a third visit or later
    .AfterNearMiss = a second after a near miss
    .Segment4 = on segment 4
    .BeforeTail = on the segment before the tail

FaultyKey =
    .Swapped = by swapping row and column
    .JoinedDigits = by joining the digits
    .TimesTen = by 10 x row + column
    .RowWrap = by (N - 1) x row + column
    .Modulo64 = by the column modulo 64

Event =
    .NeededApple = an apple that must feed
    .CountedApple = an apple that must feed only once
    .RemovedApple = an eaten apple that must be gone
    .RevisitedMeal = a meal that must remove its apple
    .TailMove = a move that the tail must follow
    .Turn = a turn that must be exact
    .MoveAfterLastTurn = a move with no turn left
    .Return = a return to the old trail
    .NearMiss = a near miss of the tail
    .TailHit = an ending on the tail
    .BodyHit = an ending on the body
    .MoveOntoLaterBittenCell = a move that must mark its cell
    .WallHit = an ending on a wall
    .CellConfusedWithApple = an empty cell confused with an apple
    .ApplesConfused = two apples confused with each other
    .CellConfusedWithBody = a free cell confused with the body

GoalGroup =
    .Mistakes = mistakes
    .Bounds = bounds

BoundValue =
    .Size = N = { $value }
    .Apples = K = { $value }
    .FullBoard = K = N x N - 1
    .OneTurn = L = 1
    .TurnsTaken = L = { $value }, every turn taken
    .All = N = { $size }, K = { $apples } and L = { $turns } at once
    .TurnSecond = X = { $value }
    .Row = an apple eaten in row { $value }
    .Column = an apple eaten in column { $value }
    .Length = a snake of { $value } cells
    .Seconds = a game of { $value } seconds

Deciding =
    .Share = { $deciding } of { $examined } ({ $percent }%)

ExamineError =
    .TooLong = its game lasts { $seconds } seconds, and at most { $max } can be examined

WorkValue =
    .BodyScan = { $value } steps for a scan of the body
    .AppleScan = { $value } steps for a list of apples
    .TurnScan = { $value } steps for a list of turns
    .WholeBoard = { $value } cells in the rows that the snake enters
