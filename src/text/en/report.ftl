# Reports in the terminal and on the page.

Caption =
    .Student = student
    .Id = id
    .Solver = solver
    .Language = language
    .Verdict = verdict
    .Passed = passed
    .Score = score
    .Skipped = not run
    .MaxCpu = max cpu
    .MaxMemory = max memory
    .Runs = runs
    .Diagnosis = diagnosis
    .Input = input
    .Expected = expected
    .Actual = actual
    .Note = note
    .Line = line
    .Cause = cause
    .Fix = fix
    .Patch = patch
    .Diff = diff
    .Apply = apply
    .Replay = replay
    .WholeMessage = details
    .Extensions = extensions
    .Time = time
    .Memory = memory
    .State = state
    .Toolchain = toolchain
    .Attempt = a solver that tries to
    .IsStopped = is
    .Sandbox = sandbox
    .Stack = stack
    .BuildCache = build cache
    .LanguageFile = your languages
    .Mistake = mistake
    .CaughtBy = caught by
    .FirstCase = first case
    .Goals = situations and bounds
    .Covered = covered

# BOJ has its own words for the verdicts, which the Korean adds to their codes.
VerdictText =
    .Labelled = { $code }

DestinationError =
    .NotAReport = is not empty, and holds no earlier report; name another folder with `--report`
    .RowsDropped = this run leaves out { n-solvers } of the earlier report, such as { $first }. Their rows are dropped, but the journal keeps their results: to get the rows back, grade all solvers with `--resume`

JobReportText =
    .VerdictCount = { $count } { $verdict }
    .Tally = { OPTIONAL($shard, before: "Shard ", after: ", ") }{ $extent }{ OPTIONAL($counts, before: ": ") }.{ OPTIONAL($expectations, before: " ") }
    .AllAsExpected = Every verdict is as expected.
    .JudgedAsExpected = Those that ran are as expected.
    .NotAsExpected = Not as expected: { n-solvers }.
    .ByLuck = Accepted, but with undefined behaviour: { n-solvers }.
    .Page = Page: { $value }
    .Report = Report: { $value }
    .PartialReport = Partial report: { $value }

DetailText =
    .NoOutput = (nothing)

GradeText =
    .Counts = { n-solvers } on { n-cases }
    .OnCase = on case { $value }
    .OutOf = { $name } ({ $points })

StressText =
    .Counts = { n-solvers }, { n-cases } tried, seed { $seed }
    .OnCase = on case { $case }{ OPTIONAL($shrunk, before: ", ") }
    .ShrinkResult = { $verdict }{ OPTIONAL($shrunk, before: ", ") }
    .Shrunk = shrunk from { $before } to { $after } lines
    .LongInput = { $lines } lines; see the file

Caution =
    .Partial = This report is partial.
    .Shard = This is shard { $value } of a run.
    .SandboxGaps = A solver could { $value }.

ReplayText =
    .Heading = N = { $size }, { n-apples }, { n-turns }. The answer is { $answer }.
    .Second = second { $value }
    .FirstDifference = second { $value }: first difference
    .RightGame = right
    .EarlierEvents = { $count ->
        [one] (1 earlier event)
       *[other] ({ $count } earlier events)
    }
    .OverSince = (over since second { $value })
    .Legend = > head   o body   t tail   * apple   # wall   X collision
    .LegendWithUnmarked = { ReplayText.Legend }   : body that is not marked

BoardText =
    .Window = rows { $rows }, columns { $columns }

AuditText =
    .Missed = missed{ OPTIONAL($label, before: ": ") }
    .Impossible = impossible under these limits
    .Undecided = undecided
    .SeeReportFiles = { $mistakes } and { $goals } in the report list the goals of each subtask.
    .SubtaskSummary = { $name }: { $summary }
    .GoalsMet = { $met } of { $total }{ $impossible ->
        [0] { "" }
       *[other] , and { $impossible } impossible
    }
    .AffectingAnswer = Apples that decide the answer: { $apples }. Turns that do: { $turns }.
    .MissingWithCommands = Missing, under the command that supplies it:
    .MissingWithoutCase = Missing, and no case was found for it under `{ $value }`:
    .UndecidedGoals = Undecided: no case was found under `{ $value }`, and nothing rules one out:
    .SuggestFix = `baem audit { $value } --fix` adds the missing cases.
    .MoreGoals = { $count } more in { $file }
    .Summary = { n-cases } under `{ $limits }`: { $finding }.
    .Complete = nothing is missing
    .CompleteExceptUnreachable = { $undecided ->
        [0] nothing is missing
       *[other] nothing that baem can make is missing
    }. Goals that are impossible under these limits: { $impossible }{ $undecided ->
        [0] { "" }
       *[other] ; undecided: { $undecided }
    }
    .MissingCounts = { $mistakes ->
        [one] 1 mistake
       *[other] { $mistakes } mistakes
    }, { $situations ->
        [one] 1 situation
       *[other] { $situations } situations
    } and { $bounds ->
        [one] 1 bound
       *[other] { $bounds } bounds
    } are missing
    .ReportFolder = { JobReportText.Report }

DoctorText =
    .Ready = ready
    .Toolchain = { OPTIONAL($version, after: "; ") }{ $programs }
    .Stopped = stopped
    .NotStopped = NOT stopped
    .Sandbox = { $state }{ OPTIONAL($means, before: " (", after: ")") }
    .Landlock = { $value ->
        [0] no Landlock
       *[other] Landlock { $value }
    }
    .Seccomp = seccomp
    .NoSeccomp = no seccomp
    .StackLimit = { $value }, the system's hard limit; deep recursion may crash
    .NoStackLimit = no limit
    .BuiltStack = { $value } for C, C++ and Rust
    .Cache = { $folder } ({ $used_mib }M of { $capacity })
    .None = none
