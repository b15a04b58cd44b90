# What `check` says, and the results that solvers are expected to get.

CheckTopic =
    .Cases = cases
    .Solutions = solutions
    .Mistakes = mistakes
    .TimeLimit = time limit

CheckText =
    .CasesValid = { n-cases }, with no invalid input or wrong answer
    .CaseErrors = errors in the suite's files: { $value }
    .SolutionsAsExpected = { $value } of { $value } as expected
    .SolutionsUnexpected = { $off } of { $total } not as expected
    .Unexpected = { $solver }: { $result }; { $expected }{ OPTIONAL($note, before: "; ") }
    .OnCase = { $verdict } on { $case }
    .MistakesCostPoints = no known mistake earns full points; other gaps in coverage: { $other_gaps }
    .MistakesUnpunished = known mistakes that earn full points: { $mistakes }; other gaps in coverage: { $other_gaps }
    .Unpunished = no case with points catches { $value }; `baem audit` names cases that do
    .Suggested = { $value } is suggested
    .NoSuggestion = none is suggested, since that needs the full times of solutions that must pass
    .NoMargin = the margin is too thin for any limit
    .JudgedUnder = { $proposal }; the verdicts are those under { $limit }
    .ThinMargin = { $to_pass } must pass, and { $to_time_out } must time out. The limit must be at least { $pass_factor } times the first time, and the second time at least { $time_out_factor } times the limit
    .NearlyTimesOut = { $value } must pass, and uses over half of its limit
    .NearlyPasses = { $value } must time out, and takes under 1.5 times its limit
    .WithAllowance = some languages had extra time; for a judge with one limit for all, add `--no-allowance`
    .Run = { $solver } ({ $time } on { $case })
    .StoppedAfter = over { $value }

CheckCaption =
    .Passed = ok
    .Failed = FAILED
    .Subtask = subtask
    .Slowest = slowest
    .ThatMustPass = that must pass
    .Fastest = fastest
    .ThatMustTimeOut = that must time out
    .AllCases = all cases
    .OutsideSubtasks = (no subtask)
    .MoreOnPage = and { $value } more on the page

ExpectedScoreError =
    .NotAScoreTable = has no column `solver`, so no expected score is read from it; its header should be `solver,score`
    .NoSuchSolver = `{ $value }` is not one of the solvers; give its path from the folder of this file
    .ListedTwice = `{ $value }` is listed twice
    .AboveFullScore = { $score } is more than the full score, { $full_score }

PlotText =
    .Heading = Check
    .Legend = Each dot is a solution's slowest run in a subtask. The line is its time limit, and the band around the line is the margin that green and orange dots should stay out of. Dashes follow a run that was stopped.
    .MustPass = must pass
    .MustTimeOut = must time out

ExpectationText =
    .Verdict = expected { $value }
    .SomePoints = expected some points, and not all
    .AnyFailure = expected to fail a case
    .TooSlow = expected TLE, MLE or RE
    .Score = expected { $expected } points, but earned { $earned }
    .AsExpected = as expected
