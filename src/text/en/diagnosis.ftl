# Diagnoses, and the events of a replay.

Predicted =
    .Prints = prints { $value }
    .PrintsNothing = prints nothing
    .Crashes = crashes
    .NeverEnds = never ends
    .PlaysOn = keeps playing

DiagnosisName =
    .Unknown = no known mistake
    .Constant = constant output
    .Slow = too slow
    .Undecided = not known

CauseName =
    .Unsteady = unsteady
    .Undefined = undefined behaviour

CauseText =
    .Undefined = { CauseName.Undefined }: it crashes, or its answer changes with the build. Fix the line in the note first; what such a program does is a matter of luck.
    .Unsteady = { CauseName.Unsteady }: it answers differently on the same input. Look for a variable that is never set, an index out of bounds, or a use of random numbers or the clock.

PlainCause =
    .NoCode = no code
    .MissingModule = missing module
    .ReadsFile = reads a local file
    .WritesFile = writes a local file
    .NeverReads = input not read
    .ExitCode = exit code not 0
    .ExtraOutput = extra output
    .InvisibleCharacter = invisible character

StudentHint =
    .ReadsFile = it reads a file and not the standard input; remove the line that opens the file
    .ClosedFile = it tried to open a file, which a submission may not do

Doubt =
    .FewResults = too few results fit to name a mistake; `baem stress` runs more cases, within its `--shrink-time`
    .LongGames = these games are too long to compare with each known mistake; `baem stress` tries small ones
    .Interrupted = the diagnosis was interrupted

Explanation =
    .Mistake = { $name }: { $sentence }
    .OrMistake = or { $name }: { $sentence }
    .LittleEvidence = This is based on { $failures ->
        [one] 1 failure
       *[other] { $failures } failures
    } in { n-cases }; `baem stress` tests it on more.
    .Untested = This fits the results, but was not tested on new cases; `baem stress` does that.
    .Slow = { DiagnosisName.Slow }: it is right on every case that it finishes, and its time seems to grow with { $value }.
    .Unknown = No known mistake explains all of the results.
    .Guess = Unconfirmed guess that fits this case: { $sentence }{ OPTIONAL($name, before: " (", after: ")") }
    .OtherGuess = Another unconfirmed guess: { $sentence }{ OPTIONAL($name, before: " (", after: ")") }
    .GuessFix = If the { $count ->
        [one] guess
       *[other] first guess
    } is right: { $fix }
    .OtherCause = Another possible cause: { $value }
    .NotDetermined = The cause could not be determined.
    .Constant = { DiagnosisName.Constant }: it printed { $value } on every case. Look for a game that always ends in the same second, or an answer that is never updated.
    .EndsAtOnce = { DiagnosisName.Constant }: it printed { $value } on every case. Look for a count of seconds that never goes up, or a game that ends with the first move, as when the test for a collision finds the head itself or the test for a wall is reversed.
    .Undecided = { DiagnosisName.Undecided }: { $value }

Pattern =
    .FailsEveryCase = It failed every case.
    .SharedClaims = It failed only when { $claims }.
    .Always = { $value }
    .AlwaysEmpty = { SameResultText.PrintsNothing }
    .NotANumber = When it fails, its output is not just a number.
    .SameVerdict = Each failure is { $value }.
    .TooHigh = Its wrong answers are all { OPTIONAL($by, after: " ") }too high.
    .TooLow = Its wrong answers are all { OPTIONAL($by, after: " ") }too low.
    .FirstWrong = The solver is right if this game is cut short before second { $second }, and wrong once that second is played.
    .WrongOnStraightRun = The solver is wrong even when the snake only goes straight to the east wall of an empty board.
    .WrongFromIdleLines = The solver gets this game right without the apples that are never eaten and the turns that are never reached.
    .Recorded = { $value }

SameResultText =
    .Prints = When it fails, it always prints { $value }.
    .PrintsNothing = When it fails, it always prints nothing.
    .Crashes = When it fails, it always crashes.
    .NeverEnds = When it fails, it never ends.

PatternAdvice =
    .CompareSecond = Run this input, print the snake's cells and heading in each second, and compare second { $value } with the replay.
    .CheckBasics = Check how the solver reads its input, makes one move, counts the seconds and tests for a wall.
    .CheckInput = Print the apples and the turns after you have read them, and check their values and their order.

SecondText =
    .Moves = In second { $second } the head moves to row { $row }, column { $column }.
    .Eats = In second { $second } the snake eats the apple at row { $row }, column { $column }, and grows to { $length } cells.
    .JustMissesTail = In second { $second } the head moves to row { $row }, column { $column }, which the tail has just left.
    .HitsWall = In second { $second } the head runs into the { $wall } wall.
    .HitsBody = In second { $second } the head runs into the body at row { $row }, column { $column }.
    .HitsTail = In second { $second } the head runs into the tail at row { $row }, column { $column }.
    .AfterTurn = That is the first move after a turn to the { $value }.

Growth =
    .Seconds = the seconds of the game
    .SecondsSquared = the square of the seconds
    .SecondsTimesLength = the seconds times the snake's length
    .SecondsTimesLengthSquared = the seconds times the square of the snake's length
    .SecondsTimesArea = the seconds times N x N
    .SecondsTimesApples = the seconds times K
    .Area = N x N

GrowthFix =
    .EachSecond = Each second takes too long, and a game can have 10,000. Look for a loop, a copy or a sleep inside the main loop.
    .History = Look for a list that gains an entry each second and is searched or copied each second. Keep only the body.
    .Body = Look for a step that goes through the whole body each second: a search, a copy or a shift. Mark the body's cells on a board or in a set, and change only its two ends.
    .Board = Do not scan or copy the whole board. A move changes only the head's cell and the tail's.
    .Apples = Do not go through all apples each second. Put them on a board or in a set.

Claim =
    .Fact = { $value }
    .AtLeast = { $measure } is { $min } or more
    .AtMost = { $measure } is { $max ->
        [0] 0
       *[other] { $max } or less
    }

Measure =
    .Size = N
    .Apples = K
    .Turns = L
    .LastTurn = the last X
    .Answer = the answer
    .Length = the snake's final length
    .TurnsTaken = the number of turns made

Fact =
    .HitsWall = the snake hits a wall
    .HitsItself = the snake hits itself
    .HitsTail = the snake hits its tail
    .HitsBody = the snake hits its body ahead of the tail
    .HitsEastWall = the snake hits the east wall
    .HitsSouthWall = the snake hits the south wall
    .HitsWestWall = the snake hits the west wall
    .HitsNorthWall = the snake hits the north wall
    .EndsAfterTurn = the game ends a second after a turn
    .TurnAtEnd = a turn is listed for the fatal second
    .OutlivesTurns = the snake outlives the last turn
    .AllTurnsReached = every turn is reached
    .TurnUnreached = a turn is never reached
    .TurnsInSecondOne = the snake turns in second 1
    .TurnsInARow = the snake turns in two consecutive seconds
    .TurnsSameWay = the snake turns the same way twice
    .TurnsLeft = the snake turns left
    .TurnsRight = the snake turns right
    .LeftFromEast = the snake takes an L heading east
    .LeftFromSouth = the snake takes an L heading south
    .LeftFromWest = the snake takes an L heading west
    .LeftFromNorth = the snake takes an L heading north
    .RightFromEast = the snake takes a D heading east
    .RightFromSouth = the snake takes a D heading south
    .RightFromWest = the snake takes a D heading west
    .RightFromNorth = the snake takes a D heading north
    .Eats = the snake eats
    .EatsAll = the snake eats every apple
    .AppleLeft = an apple is left over
    .EatsInSecondOne = the snake eats in second 1
    .EatsWhileTurning = the snake eats in a second in which it turns
    .EatsAfterTurn = the snake eats a second after a turn
    .EatsInARow = the snake eats in two consecutive seconds
    .EatsAfterLastTurn = the snake eats after the last turn
    .EatsFirstApple = the snake eats the first apple of the list
    .EatsLastApple = the snake eats the last apple of the list
    .EatsInFirstRow = the snake eats in row 1
    .EatsInFirstColumn = the snake eats in column 1
    .EatsInLastRow = the snake eats in row N
    .EatsInLastColumn = the snake eats in column N
    .AppleOnFarEdge = an apple lies in row or column N
    .ApplesUnsorted = the apples are not in order
    .ReachesLastRow = the head reaches row N
    .ReachesLastColumn = the head reaches column N
    .Returns = the head comes back to a cell
    .ReturnsToStart = the head comes back to 1 1
    .ReturnsToMeal = the head comes back to where it ate
    .NearMiss = the head just misses the tail
    .TailHitOrNearMiss = the head meets or just misses the tail
    .OddSize = N is odd
    .EvenSize = N is even

GameEvent =
    .Eats = eats at { $cell }; length { $length }
    .Turns = { $side }: now heads { $heading }
    .NearMiss = just misses its tail at { $value }
    .RunsThrough = runs through itself at { $value }
    .HitsWall = hits the { $value } wall
    .HitsBody = hits its body at { $value }
    .HitsTail = hits its tail at { $value }
    .GivesUp = stops with the snake alive
    .Ends = { $value }

Difference =
    .None = This case does not show it: the two games are the same.
    .SameOutput = First difference at second { $second }. Yet with this mistake a solver { $output }, which is right.
    .WrongOutput = First difference at second { $second }. With this mistake a solver { $output }.

ReplayError =
    .TooLong = its game lasts { $seconds } seconds, and at most { $max } can be shown
