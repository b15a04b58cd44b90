# Known mistakes, diagnoses, and the events of a replay.

Mistake =
    .start-unmarked = Cell 1 1 is not marked as body at the start, so a snake that comes back to it at once lives.
    .apple-stays = An eaten apple is not removed, and feeds the snake again when it comes back.
    .last-apple-stays = The last apple of the list is never removed; a list may be shortened while its count is not.
    .eaten-cell-hollow = A cell where the snake ate is not marked as body, and still counts as an apple.
    .never-grows = The tail moves even when the snake eats, so it stays one cell long.
    .ends-without-apples = The game stops when the last apple is eaten, but only a wall or the body ends it.
    .apples-one-based = Apples count from 1 and the board from 0, so each lands a row and a column too far.
    .apples-transposed = The row and the column of an apple are swapped; the row comes first.
    .tail-first = The tail leaves before the collision test, but a head that hits the tail ends the game.
    .body-ignored = The snake never hits itself; only walls are tested.
    .tail-by-neighbour = The next tail is the first body cell found beside the old one, which is wrong where the snake touches itself; keep a queue.
    .tail-follows-head = The tail steps in the head's present heading, but it must follow the path that the head took.
    .tail-turns-at-walls = The tail takes its next turn only at a wall, but it must turn where the head turned.
    .tail-frozen-after-turns = After the last turn the tail no longer moves, so the snake grows every second.
    .turn-early = Turn X is made before move X, but it comes after that move.
    .turn-late = Turn X is made after move X + 1, but it comes after move X.
    .turn-as-gap = X is read as the seconds since the turn before, but it counts from the start.
    .turns-mirrored = The letters are swapped: `L` is left and `D` is right.
    .right-is-r = A right turn is expected as `R`, so `D` does nothing.
    .always-left = Both letters turn left.
    .negative-modulo = A left turn from east makes the index of the heading negative, and the solver crashes.
    .turn-table-entry = One of the eight pairs of a heading and a letter gives the wrong new heading.
    .turns-overrun = The list of turns is read past its end once the snake outlives the last turn, and the solver crashes.
    .stops-at-last-turn = The game is not played beyond the last turn, but the snake goes straight on from there.
    .turn-table-small = Turns are stored by time in 10,000 slots, but X can be 10000 itself.
    .time-capped = The main loop gives up too soon; a game can last 10,000 seconds.
    .wall-far = A wall is a cell too far out.
    .wall-near = A wall is a cell too far in.
    .one-short = The fatal second is not counted.

# In English these are also what `--mistake` takes, so they must not be reworded.
FormName =
    .Of = { $mistake }{ OPTIONAL($label, before: " (", after: ")") }

Label =
    .LastAtEachMeal = whichever is last at a meal
    .UntilTailLeaves = until the tail leaves it
    .ForGood = for good
    .OverflowLost = row or column N is lost
    .OverflowCrashes = row or column N crashes
    .SearchOrder = searching { $value }
    .WipesApples = the tail wipes out apples
    .FirstTurnLost = X = 1 is lost
    .FirstTurnBlocks = X = 1 holds up all turns
    .TurnTable = { $side } from { $from } gives { $gives }
    .BeforeMove = before the move
    .AfterMove = after the move
    .PrintsLastTurn = prints the last X
    .PrintsAfterLastTurn = prints the last X + 1
    .GivesUp = { $value }
    .AtOnce = at once if K is 0; { $value }
    .AfterOneMove = after one move if K is 0; { $value }
    .AfterSecond = after second { $last }; { $then }
    .Walls = { $value }
    .CrashesBeyond = { $value }; crashes there
    .WrapsBeyond = { $value }; index -1 wraps

GiveUpOutput =
    .LastSecond = prints that second
    .NextSecond = prints the next second
    .Zero = prints 0
    .Nothing = prints nothing

Predicted =
    .Prints = prints { $value }
    .PrintsNothing = prints nothing
    .Crashes = crashes
    .PlaysOn = keeps playing

DiagnosisName =
    .Unknown = no known mistake
    .Unsteady = unsteady
    .Constant = constant output
    .Undecided = not known

PlainCause =
    .NoCode = no code
    .MissingModule = missing module
    .ReadsFile = reads a local file
    .WritesFile = writes a local file
    .NeverReads = input not read
    .ExitCode = exit code not 0
    .ExtraOutput = extra output
    .InvisibleCharacter = invisible character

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
    .Unknown = { DiagnosisName.Unknown }{ OPTIONAL($in_common, before: "; ") }
    .Unsteady = { DiagnosisName.Unsteady }: it answers differently on the same input. Look for a variable that is never set, an index out of bounds, or a use of random numbers or the clock.
    .Constant = { DiagnosisName.Constant }: it printed { $value } on every case. Check that it reads the input from stdin, and prints what it computed.
    .Undecided = { DiagnosisName.Undecided }: { $value }

Pattern =
    .FailsEveryCase = it fails every case
    .SharedClaims = in all { $failures } failing cases { $claims } (true of { $alike } of the { $passes } that pass)
    .Always = when it fails, it always { $value }
    .AlwaysEmpty = when it fails, its output is always empty
    .NotANumber = what it prints is not a bare number
    .SameVerdict = each failure is { $value }
    .TooHigh = its wrong answers are all { OPTIONAL($by, after: " ") }too high
    .TooLow = its wrong answers are all { OPTIONAL($by, after: " ") }too low
    .Recorded = { $value }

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
    .Length = the final length
    .TurnsTaken = the number of turns taken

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
