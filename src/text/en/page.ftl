# The words of the web pages, and of a student's feedback.

PageText =
    .Heading = baem report
    .StressHeading = baem stress
    .Title = { $heading }: { $summary }
    .WithoutScript = Scripts are off. With them, this page can also sort, filter, open any case and play its game.
    .Case = Case
    .NoRoomForInput = The page has no room for this input.
    .OnlyFailedInputs = The page holds the inputs of failed cases only.
    .NoRoomForReplay = This game is too long for the page; `baem replay` shows it.

OverviewText =
    .ToDecide = Yours to decide ({ $count })
    .HowToDecide = These marks stay empty until you fill in `review.csv`, and name it with `--decisions`.
    .Suggested = Suggested: { $value }
    .Scores = Scores
    .NoScores = Nobody has a score.
    .Band = { $from } to under { $to }
    .Averages = Mean { $mean } and median { $median }, of { $count ->
        [one] 1 score
       *[other] { $count } scores
    }.
    .Causes = Commonest mistakes
    .Ungraded = Not graded ({ $count })
    .Absent = Nothing handed in ({ $count })
    .Nobody = None.

ListControl =
    .ShowAll = Show all { $count }

TableText =
    .Students = Students
    .Solvers = Solvers
    .Student = Student
    .Solver = Solver
    .StudentNumber = Student number
    .Id = ID
    .Mark = Mark{ OPTIONAL($value, before: " (of ", after: ")") }
    .Language = Language
    .Verdict = Verdict
    .Score = Score
    .Subtasks = Subtasks
    .Runs = Runs
    .Passed = Passed
    .NotRun = Not run
    .Late = Late
    .Why = Diagnosis and note
    .Cpu = CPU (ms)
    .Memory = Memory (KiB)
    .Expectation = Expectation
    .Held = held
    .IsLate = late

RowText =
    .Late = handed in late
    .Mark = The mark is “{ $value }”.
    .MarkOutOf = The mark is { $mark } of { $full }.
    .MarkHeld = The mark is held.
    .Score = The program scores { $score } of { $full }.
    .PassedTried = It passed the { n-cases } that baem tried.
    .NoDiagnosis = no diagnosis
    .CompileError = compile error
    .DiffFile = The report's folder has this change as `{ $value }`.

PatchCaption =
    .Heading = A change that repairs it:

ResultText =
    .PassedAll = { $cases ->
        [one] It passed the only case.
       *[other] It passed all { $cases } cases.
    }
    .Passed = It passed { $passed } of { n-cases }.
    .Count = { $verdict }: { n-cases }
    .Fix = Fix:

CaseListText =
    .CasesWithFailures = Cases that caught somebody ({ $count })
    .PartOf = { $part } of { $all }
    .CasesWithoutFailures = Cases that caught nobody ({ $count })
    .NotAllRun = Not every solver ran every case; `--all` runs them.

CaseCaption =
    .Expected = Expected
    .Actual = Actual
    .NoOutput = (nothing)
    .FirstDifference = The output first differs in its line { $line }.
    .NoMoreLines = (nothing more)
    .EmptyLine = (an empty line)
    .Input = Input

PlayerText =
    .Heading = baem replay
    .Title = { PlayerText.Heading }: { $case }
    .RightGame = The right game
    .WithMistake = With { $name }
    .WithThisMistake = With this mistake
    .WithNumberedMistake = With mistake { $number }
    .Clock = second { $second } of { $last }
    .ClockAtDifference = second { $second } of { $last }: first difference
    .NoRoomForMistake = The page has no room to replay each mistake; `baem replay --mistake` does.

BoardLabel =
    .Summary = Second { $second }: the head is at { $row } { $col }, length { $length }

FeedbackText =
    .Heading = Feedback
    .Title = Feedback for { $student }
    .Late = handed in late
    .Score = Your mark is { $score } of { $out_of } points.
    .Mark = Your mark: { $value }
    .NoMarkYet = There is no mark yet.
    .GradingFailed = A problem on the grading side kept your program from being graded. Your teacher will see to it.
    .FromTeacher = Your teacher gave this mark.
    .Comment = Your teacher's comment
    .NothingHandedIn = Nothing was handed in.
    .Program = Your program:
    .NotCompiled = It does not compile, so no case was run.
    .Subtask = Subtask
    .SubtaskPoints = Points
    .SubtaskPassed = Cases passed
    .SubtaskFailures = Failures
    .PartOf = { $part } of { $all }
    .AllOrNothing = A subtask earns its points only if all of its cases pass. A case may count towards several subtasks.
    .Cause = What goes wrong
    .Caution = Something to check
    .SmallCase = A small case that your program fails
    .NoExample = No failing case was found that may be shown.

FeedbackWarning =
    .AttachByHand = Canvas would give the feedback of { n-students } ({ $names }) the name of a file such as a PDF, under which it cannot be opened. Canvas's upload passes over their pages, so attach each to a comment yourself

# The script fills in the arguments of these, so they have no plurals or functions.
Page =
    .ShowAll = { ListControl.ShowAll }
    .PartOf = { CaseListText.PartOf }
    .Clock = { PlayerText.Clock }
    .ClockAtDifference = { PlayerText.ClockAtDifference }
    .Board = { BoardLabel.Summary }
    .BackToTable = Back to the table
    .NoRow = No row fits the filter.
    .NotInReport = The link names “{ $name }”, which is not in this report.
    .MistakeOnFirst = The mistake is replayed on the first case that the solver fails.
    .Caught = This case caught { $caught } of the { $ran } that ran it
    .MistakeMenu = The mistake to replay
    .Copy = Copy input
    .Copied = Copied
    .Selected = Selected; press Ctrl-C
    .AnyVerdict = Any verdict
    .ByVerdict = Filter by verdict
    .AnyCause = Any cause
    .ByCause = Filter by cause
    .FilterHint = Filter by name or note
    .Filter = Filter
    .Map = Every run
    .MapHint = The rows are those of the table, and each column is a case. Point at a run, or click it.
    .MapKeys = { $hint } Arrow keys move, and Enter opens.
    .MapRun = { $solver } on { $name }: { $verdict }
    .Second = Second
    .Speed = Speed
    .Play = Play
    .Pause = Pause
    .Replay = Replay
    .Start = Start
    .Back = Back
    .Step = Step
    .End = End
    .FirstDifference = First difference
    .Keys = Keys: Space plays and pauses, ← and → step, Home and End jump.
