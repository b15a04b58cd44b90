# Errors and warnings in finding solvers, reading outputs, resuming and merging.

SubmissionError =
    .NotRunnable = is neither an executable nor a source with a known extension; `--cmd` runs anything else
    .UnclosedQuote = a quote is not closed
    .EmptyCommand = the command is empty
    .NoProgram = no program named { $value } was found

EmptyFolder =
    .NoKnownLanguage = holds no source in a known language
    .NoneSelected = holds no source that the globs select

Ungraded =
    .EmptyFolder = not graded: the folder is empty
    .NoSource = not graded: it holds no source in a known language, only { $value }
    .Archive = not graded: it is an archive; unpack it first, or use `--students`
    .Notebook = not graded: it is a notebook; name it on the command line, or use `--students`
    .Renamed = not graded: its name ends in .txt; rename it to end in .{ $extension }
    .Hidden = not graded: it is a hidden file; name it on the command line to grade it
    .OtherFile = not graded: it is not a source in a known language

JobWarning =
    .Skipped = { n-solvers } skipped: { $reason }

SolverNote =
    .OnAnotherCase = on another case it gets { $verdict }{ OPTIONAL($note, before: ": ") }
    .WarmMismatch = a warm run and a fresh one disagreed, so all runs are fresh
    .Sanitizer = { $report }{ OPTIONAL($case, before: " (a sanitizer found this on case ", after: ")") }

SanitizerWarning =
    .Unavailable = no sanitizer was run, so undefined behaviour and the line of a crash are not known: { $value }
    .NotBuilt = { $solver } does not build with sanitizers, and is not checked by them: { $cause }

JournalError =
    .NotAJournal = is not a journal of baem; without `--resume` it is kept under another name

OutputError =
    .SingleOutput = is a single output; name the folder that holds it
    .FileMatchesNoCase = matches no case
    .SecondFile = skipped: its case has another output; .out counts before .txt and .ans
    .SuitesOwnAnswers = { $files ->
        [one] 1 file here looks like an answer that came with the suite, and does
       *[other] { $files } files here look like answers that came with the suite, and do
    } not count; outputs count in a folder without the inputs, or as NAME.txt
    .TooManySolvers = too many solvers: one report holds { $max } on { n-cases }; grade them in parts
    .MoreSkipped = { $value } more of its outputs are skipped for such reasons
    .MoreErrors = { $value } more of its outputs have such errors
    .Unreadable = the output cannot be read, or the case has two
    .NoRows = holds no output under its header
    .RowWithoutCase = skipped: the row names no case
    .RowWithoutSolver = the row names no solver
    .RowMatchesNoCase = { $value } matches no case
    .SecondRow = case { $case } has another output on line { $line }

ShardFlagError =
    .Malformed = give I/N with I from 1 to N, such as 2/8

MergeError =
    .NoShard = holds no finished report of a run with `--shard`
    .Damaged = is damaged: { $value }; run this shard again
    .OtherJob = is from another run than { $other }: their { $difference } differ
    .Doubled = shard { $shard } is given twice, here and in { $other }
    .PartialGrade = shard { $value } is partial; finish it with `--resume`
    .PartialStress = shard { $value } is partial; run it again
    .OneMissing = shard { $value } of this run is missing
    .Missing = shards of this run are missing: { $value }
    .ManyMissing = shards of this run are missing: { $value }, and more
    .CasesIncomplete = the shards do not hold each case once; one of them is damaged
    .SolversIncomplete = the shards do not hold each solver once; one of them is damaged
    .RunsIncomplete = the shards do not hold each run once; one of them is damaged
    .WarmMismatch = warm and fresh runs of { $solver } disagreed in another shard; run this one again with `--fresh`

Mismatch =
    .ShardCount = numbers of shards
    .Command = commands
    .Seed = seeds
    .Cases = cases
    .Settings = limits, languages or flags
    .Solvers = solvers
    .Version = versions of baem

Damage =
    .EndsEarly = it ends too early
    .StrayEntry = the entry does not belong here
    .BadCaseName = no built-in case has this name
