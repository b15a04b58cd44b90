# What the commands themselves say on stderr.

Remark =
    .TypeACase = Type or paste a case, then press Ctrl-D.
    .WroteCases = Wrote { n-cases } to { $path }
    .Wrote = Wrote { $value }
    .Added = Added { $value }
    .AddedCases = Added { n-cases } to { $path }
    .SavedAnswers = Saved { $answers ->
        [one] 1 answer
       *[other] { $answers } answers
    }
    .Rewritten = rewritten into the canonical form
    .Checked = Checked { n-cases }: { $valid } valid, { $invalid } invalid{ OPTIONAL($wrong_answers, before: "; ", after: " with a wrong stored answer") }
    .Resumed = resumed: { $results ->
        [one] 1 earlier result
       *[other] { $results } earlier results
    } kept
    .Seed = seed { $value }
    .PassedOver = passed over as dependencies, build output or project files: { $value }
    .UnownedFiles = passed over as no student's work: { $value }
    .NoNumber = With this mistake a solver { $value }.
    .ReadsOutside = With this mistake a solver reads outside its arrays, and may print anything.

sandboxed-place = { $value ->
    [windows] under WSL 2 (`wsl --install`)
    [linux] on Linux 5.13 or later with Landlock enabled, or under WSL 2
   *[other] in a Linux container or virtual machine
}

Consent =
    .Question = This system cannot keep these programs from reading, changing or deleting your files. They get a sandbox { sandboxed-place }. Run them here anyway? [y/N]
    .Missing = nothing was run, because this system cannot keep these programs from your files. Run baem { sandboxed-place }, or pass `--no-sandbox` if you trust every one of them

Warning =
    .NoSandbox = this system has no sandbox, so a solver can read, change and send all your files; run other people's code { sandboxed-place }
    .PartialSandbox = on this system the sandbox is partial, and a solver can { $value }
    .SmallStack = `ulimit -Hs` limits the stack to { $value }, so a solver that a judge accepts may crash
    .NoCache = { $cause }; builds are not kept ({ $variable } names another folder)
    .PartialReport = the report is partial; the same command with `--resume --report { $folder }` runs the rest
    .LimitsIgnored = `--limits` has no effect: a manifest holds the limits of each case
    .NotCrossChecked = not cross-checked: only { $engine } fits a game this large

UsageError =
    .UnknownChoice = unknown name
    .NotWholeNumber = give a whole number in { $min }..{ $max }
    .BadGlob = it is not a pattern such as `*3190*`; check its brackets and braces
    .UnknownLang = { $value } is not en or ko
    .NoThreads = cannot start { $jobs } threads: { $cause }
    .BadVariable = { $variable }: { $cause }
    .NoOutFolder = a suite needs a folder; give `--out DIR`
    .FlagWithManifest = a manifest lists each case with its seed; leave out `{ $flag }`
    .WriteWithStdin = `{ $flag }` cannot write to stdin; name a file or a folder
    .DashAsOutput = this cannot be written to stdout; name a file or a folder
    .NotOneCase = is a suite; name the file of one case
    .NoValidCase = there is no valid case in the suite
    .NoTimeLimit = the package states no time limit, so the time-outs at baem's own may not be its judge's; grade again with `--time-limit`
    .SuiteHasErrors = nothing is exported from a suite with errors
    .FixWithErrors = nothing is added to a suite with errors
    .FixInPackage = a judge would not run cases that are added to its package; fix the suite, and export it again
    .NoSolver = there is no solver to grade
    .NoSubmission = there is no submission; a class holds a folder, a zip or a file for each student
    .TooManyRuns = that is { $runs } runs, and one job makes at most { $max }; split it with `--shard`
    .ManySolvers = the folder holds { $value } solvers; name one, or use `baem stress`
    .NothingToShrink = passes this case, so there is nothing to shrink; `baem stress` looks for one that it fails
    .DoesNotBuild = does not build: { $value }
    .ShardWithoutSeed = `--shard` needs `--seed`, the same for all shards
    .LimitsPastSuite = the suite of `--add-to` has the limits `{ $own }`, which cases under `{ $asked }` may break
    .ReportIsShard = is one of the shards, and would be replaced; name another folder with `--report`
    .PastTheEnd = `--at { $at }` is past the end of the game, which is second { $last }
    .PageIsCase = is the name of a case; name the page NAME.html
    .NotAPage = exists and is not a page of baem, so it is left as it is; name another file
    .SeeErrors = see the { $errors ->
        [one] 1 error
       *[other] { $errors } errors
    } above the table
    .EmptyShard = this shard has no runs; `merge` still needs its report
    .NothingGraded = nothing was graded: every verdict is SKIP or MISSING

ConsoleLine =
    .Warning = warning: { $value }
    .Error = error: { $value }
    .PhaseEnded = { $phase } took { $seconds } s
