# Errors in cases, limits, suites and manifests.

Heading =
    .East = east
    .South = south
    .West = west
    .North = north

Field =
    .Size = N
    .AppleCount = K
    .AppleRow = apple row
    .AppleColumn = apple column
    .TurnCount = L
    .TurnSecond = X

Violation =
    .Outside = { $field } { $value } is outside { $min }..{ $max }{ OPTIONAL($hint, before: "; ") }
    .AppleOnStart = apple 1 1 is on the start cell; any other cell is allowed
    .AppleRepeated = apple { $value } is listed twice; all apples must differ
    .TurnOutOfOrder = X { $at } does not come after the X before it, { $previous }; X must increase

RangeHint =
    .RowsFromOne = rows count from 1
    .ColumnsFromOne = columns count from 1
    .NeedsATurn = a case needs at least one turn
    .SecondsFromOne = the first turn can come after second 1
    .BoardIsFull = the board has no room for more
    .FitsLarge = `--limits large` allows it

ReadError =
    .AppleCountMissing = K is missing: an apple is there instead
    .TooFewApples = K is { $count } but the list ends after { n-apples }
    .TooManyApples = K is { $count } but more apples follow
    .TurnCountMissing = L is missing: a turn is there instead
    .TooFewTurns = L is { $count } but the list ends after { n-turns }
    .TooManyTurns = L is { $count } but more turns follow
    .TurnWithoutLetter = turn { $number } of { $count } is a lone number; a turn is X, then L or D
    .TrailingWord = { $value } follows the last turn; an answer belongs in the .ans file
    .TrailingText = { $value } follows the last turn; a file holds one case and nothing else
    .EndsBefore = the file ends where { $value } is expected
    .EndsBeforeLetter = the file ends where the letter of a turn is expected
    .NotANumber = { $field } { $word } is not a whole number in { $min }..{ $max }
    .BadLetter = turn letter { $value } is not L or D; left is L and right is D

Deviation =
    .Bom = a byte-order mark
    .Utf16 = UTF-16
    .CarriageReturn = a Windows line ending (CR)
    .NoFinalNewline = no newline at the end
    .Line = the line should be exactly { $expected }
    .TrailingText = the file should end after the last turn

CanonicalError =
    .Deviates = not canonical: { $value }; `baem validate --fix` rewrites it

LimitsError =
    .UnknownField = { $value } is not a limit; use n, k, l or x
    .Outside = limit { $name } { $value } is outside { $min }..{ $max }
    .MoreTurnsThanSeconds = limit l { $turns } is above limit x { $seconds }; each turn needs a second of its own
    .UnknownProfile = limits { $value } are not known; use boj, large, or your own as in `n=500 k=100 l=100 x=50000`

EngineError =
    .BoardTooLarge = N { $size } is too large for the grid engine (at most { $max }); use sparse
    .Disagreement = the engines disagree, which is a bug in baem: { $value }

EngineResult =
    .Of = { $engine } gives { $answer } ({ $ending }, length { $length }, turns taken { $turns })

TrustError =
    .OnlyStoredCases = with `--trust-answers` there are only the stored cases and their answers

SuiteError =
    .NoCase = holds no case; a case is a file named NAME.in
    .LeadsOut = its settings name the file { $value }, which lies outside it
    .NotExtensible = cases can be added only to a folder
    .NoAnswerToTrust = has no NAME.ans or NAME.out to trust
    .WrongAnswer = the suite's answer { $stored } is wrong: the reference gives { $reference }; `baem solve --write` fixes it
    .AnswerPathTaken = its answer cannot be saved, as { $value } is taken; name each case NAME.in
    .CannotAddToPackage = is a judge's package, where an added case would join no subtask and not be judged; add it to your own suite, and export that again
    .NoFreeName = has no free name for the case
    .AnswerReplaced = replaced { $earlier } with { $answer }{ OPTIONAL($kept, before: "; ") }
    .NotEmpty = is not empty; `--force` replaces the cases of an earlier `gen`, and keeps other files
    .WouldOverwriteUserFile = is in the way, and is not as an earlier `gen` wrote it; move or delete it first
    .ManifestEdited = was changed since `gen` wrote it, so this suite is left as it is; name another folder with `--out`

ManifestError =
    .Empty = lists no case
    .DuplicateCase = case { $value } is listed twice
    .BadName = case { $value } is not a plain file name, in at most one folder, that starts with a letter or a digit
    .BadSeed = seed { $value } is not a whole number
    .GeneratorChanged = case { $value } does not match this sha256; its generator or the row has been changed
    .HashMismatch = case { $value } does not match this sha256; the row has been changed
    .MissingCase = the suite lacks case { $value }; bring its file back, or delete this row
    .SourceChanged = case { $case } does not match this sha256; its source { $source } or the row has been changed
    .BadSource = the column `source` must name the file or the command that gives this case

LayoutError =
    .Ignored = only the cases are read, without points or limits: { $value }
    .NoCaseIn = there is no folder { $value } with a case in it
    .NoSubtasks = lists no subtask
    .NotListed = is not in subtasks.csv, so its cases earn no points
    .NotJudged = its judge leaves out { n-cases }, and so does baem
    .IncompleteSubtask = a subtask would lack a case: { $value }

PointsError =
    .Malformed = points { $points } are not a number from 0 to { $max }

ScoringError =
    .NoValidCase = subtask { $value } has no valid case, so its points cannot be judged; correct its cases or its limits

DefinitionError =
    .BadName = subtask { $name } cannot be the name of a folder; start with a letter or a digit, use at most { $max } characters, and none of / \ : * ? " < > |
    .RepeatedName = there are two subtasks named { $value }
    .TooMany = there are more than { $max } subtasks

LibraryError =
    .PastLimits = a case exceeds the limits `{ $value }`
