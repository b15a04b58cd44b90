# What each family aims at, and errors in ranges and recipes.

Family =
    .random = a snake that walks at random, eats, and ends on a wall or on itself
    .uniform = every field drawn uniformly, with no steering; most games end before the first turn
    .max-n = N at its limit; the snake reaches the far row and the far column, and eats in both
    .dense-apples = K at its limit or the board full, and most of the apples eaten
    .many-turns = L at its limit, and at least nine in ten of the turns taken
    .longest = games of at least nine tenths of the longest possible, and that one too; X up to its limit
    .tail-chase = ends with the head on exactly the tail's cell, at every even length
    .near-miss = the head enters the cell that the tail has just left, and lives
    .self-bite = ends on the body: any segment, a bend, the cell of an apple, the start cell
    .revisit = comes back over an eaten apple, its old trail and the start cell
    .coast = after the last turn: apples, a bite or a near miss, or a full crossing of the board
    .spin = turns in seconds 1 and 2, one of each letter, then a long run of one letter
    .walls = runs along the walls and ends on one, often in a corner or with turns never reached
    .tiny = N from 2 to 4; some boards are full of apples, and the snake grows to fill them
    .mixed = a weighted draw from the other steered families that can meet the ranges
    .any-limits = rectangles and free runs, often with a hit or a near miss; it meets any ranges and limits
    .extremes = N at its limit, with the longest snake, the longest game, every turn taken, a far meal or full lists
    .long-snake = the most work for a scan of the body: a snake that eats from the start, and circles for as long as it can
    .full-lists = the most work for a scan of the apples or the turns: K and L at their limits, and a long game without meals

Purpose =
    .CircleTheEdge = going round the edge
    .FollowTheTail = a lap behind the tail
    .CrossAfterTurns = crossing the board after every turn is taken
    .Revisit = coming back over the trail
    .Spin = a full circle after both letters
    .HitTheBody = a lap into the body
    .Eat = eating the apples
    .ReachTheCorner = reaching the far corner
    .FollowAWall = a run along a wall
    .Turn = taking the turns

RangeError =
    .Empty = range { $value } is empty; the smaller end comes first
    .Malformed = range { $value } is not of the form 7 or 2..100, within the limits
    .UnknownField = { $value } is not a range of n, k or l

ScopeError =
    .Outside = { $name } { $span } is outside { $min }..{ $max }, the range under the limits `{ $limits }`; `--limits` sets others
    .NoRoom = K { $apples } cannot be met: a { $size } x { $size } board has room for { $room } apples
    .TooSmall = { $purpose } needs { $name } of { $min } or more, but { $name } is { $span }
    .TooFewSeconds = { $purpose } needs X up to { $needed }, but the limit is { $allowed }
    .NoFreeCells = K { $apples } fills the board, and { $purpose } needs { $cells } of its cells without an apple
    .NoApple = K 0 leaves no apple to eat
    .CannotEat = with L { $turns } on a { $size } x { $size } board the snake can eat only { $eaten } of { $apples } apples; allow a larger L or N, or a smaller K
    .BoardTooLarge = N is at most { $max } here, but these ranges need { $needed }

GenerateError =
    .UnknownFamily = family { $name } is not one of { $known }
    .Unmet = { $family }: { $cause }
    .NoSample = there is no sample { $value }
    .BreaksLimits = { $family } { $seed } breaks the limits `{ $limits }`: { $cause }
    .SeedOverflow = { $count } seeds from { $first } on exceed the largest seed, { $max }
    .NotExamined = { $family } { $seed }: { $cause }
    .FailsAudit = no choice of its cases passes the audit; among the goals that stay unmet is `{ $group }: { $goal }`

RecipeError =
    .NotFound = no such file, and not a built-in recipe ({ $built_in })
    .NoFormat = a recipe starts with `format = { $value }`
    .NoCases = the recipe has no cases; add a [[cases]] table
    .NoCandidates = `pass_audit` needs cases to choose from; give a group `candidates`
    .BadCandidates = candidates must be from the count, { $count }, to { $max }
    .TooManyCases = with this group the recipe has more than { $max } cases and candidates
    .BadLimits = limits are "boj", "large" or a table of whole numbers
    .SubtasksInFormat1 = subtasks need `format = 2`
    .WiderLimits = the subtask's limits `{ $own }` exceed the recipe's, `{ $recipe }`
    .CountAndGroups = a subtask has a `count` or groups with a `family`, not both
    .BadCount = the count must be from 1 to { $max }; for more cases use a family, such as `mixed`
    .CountOfOtherRecipe = `--count` is for `contest` and for one family; this recipe states its own counts
    .BadFamily = family is a name in quotes, or a list of such names
    .OwnCasesBeforeFormat3 = `command` and `files` need `format = 3`
    .NotOneSource = a group needs exactly one of `family`, `command` and `files`
    .BadFiles = files is a pattern in quotes, or a list of such patterns
    .KeyDoesNotApply = `{ $key }` cannot be used with `{ $source }`

Shortfall =
    .Samples = Left out { $samples } of the samples, which `{ $limits }` does not allow
    .Families = Left out the families that cannot fit `{ $limits }`: { $families }
    .FewerCases = Found only { n-cases } under `{ $limits }` that differ
    .Goals = On their own, the { n-cases } that baem chose cannot meet every goal. Known mistakes of the original Snake left uncaught: { $mistakes }; situations and bounds left out: { $others }

RecipeRemark =
    .InSubtask = { $name }: { $remark }

OwnCaseError =
    .BadCommand = the command is empty, or has a quote that is not closed
    .NoProgram = { $value } is not a file; start the command with the generator's source, as in `zigzag.py 1000`
    .NoSeed = these cases would all be the same; put `{ $placeholder }` among the arguments
    .BadPattern = { $pattern } is not a valid pattern: { $cause }
    .NoFileMatches = no file matches { $value }; paths start from the recipe's folder

OwnInputError =
    .Invalid = { $cause } (for the case `{ $case }`, under the limits `{ $limits }`)
    .InvalidOutput = with the arguments `{ $arguments }`, line { $line } of its output is invalid: { $cause }
