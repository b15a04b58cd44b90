# The help of each command and flag, by the name of its field. A flag that several commands have is under `Help`.

Help =
    .students = The folder or zip holds a class: give each student one grade, on every case
    .roster = The class list, or the LMS's grading sheet, as CSV or .xlsx; it comes back filled in
    .grade_column = The roster's column for the marks, where it has several
    .decisions = Your decisions, such as a filled-in review.csv; may be repeated
    .names = How the hand-ins are named: `moodle`, `canvas`, `blackboard`, `plain`, or a pattern of {"{"}id{"}"}, {"{"}name{"}"}, {"{"}file{"}"} and *
    .out_of = The gradebook's maximum, where the sheet does not state it
    .overwrite_marks = Also replace the marks that baem did not write
    .sheet = The sheet of the roster's workbook, where several list students
    .late_penalty = Take this share from the mark of late work, once or for each day: `20%` or `20%/day`
    .sources = Write each student's graded program into sources/, for Dolos or JPlag
    .feedback = Write a page for each student, with the cause and a small case that is no secret one
    .about = Generates test cases for the Snake problem (Baekjoon 3190), and grades solvers on them
    .jobs = Work on this many things at once [default: all cores]
    .quiet = Show no progress or remarks; results, warnings and errors stay
    .verbose = Log each build command, cache hit and fresh run with its reason, and the time of each phase
    .limits = The bounds of N, K, L and X: `boj`, `large`, or your own, as in 'n=20 k=10' [default: the suite's own, else boj]
    .time_limit = CPU time for a run, before the language's allowance [default: a package's own, else 1s]
    .memory_limit = Peak memory, before the language's allowance [default: a package's own, else 128M]
    .output_limit = How much a run may print [default: a package's own, else 1M, or 64M under --problem]
    .no_allowance = Give slower languages no extra time or memory
    .pypy = Run Python sources with PyPy
    .languages = A TOML file that changes or adds languages [default: ~/.config/baem/languages.toml]
    .input_files = Also offer the case as this file in the solver's working folder
    .allow_read = Let solvers and compilers read this file or folder
    .no_sandbox = Run solvers with all your rights and your environment
    .fresh = Start a new process for every run, also in Python, Java and JavaScript
    .no_cache = Rebuild every source, and cache nothing
    .report = The folder for the report [default: a new dated one under reports/]
    .excel = Start each CSV file with a byte-order mark, which Excel needs to show Korean
    .json = Also write results.json, for other programs
    .shrink_time = Spend at most this long on shrinking and explaining a failure
    .patch = Search for a small change that makes each failing solver right [default: for `stress` on one solver]
    .no_patch = Do not search for such a change
    .patch_time = Spend at most this long on each solver's search for a patch, apart from its final check
    .paths = A source, an executable, or a folder or a zip to search for sources
    .commands = Also run this command line; it is split as a shell would, and run without one
    .include = In folders, take only sources whose name, folder or path matches, as in '*3190*'
    .exclude = In folders, skip sources whose name, folder or path matches
    .shard = Do only the I-th of N equal parts of the work; `baem merge` joins their reports
    .cases = A folder or a zip of NAME.in with NAME.ans [default: the built-in contest suite]
    .trust_answers = Take the inputs and stored answers as they are, so that they may be of any problem
    .problem = A TOML file that names the solution of your own problem, or of a variant of Snake [default: Snake]
    .compare = How to compare an output with a trusted answer [default: a package's own way, else words]
    .tolerance = Let a number differ from the trusted answer's by this absolute or relative error
    .checker = Judge outputs with this program: a checker of testlib, or an output validator of Kattis
    .lang = The language of messages, pages and statements [default: BAEM_LANG, else the system's]
    .help = Print help
    .version = Print the version
    .after =
        Exit codes:
          0    all is well
          1    a finding: a solver or `check` failed, a mark is held, a case is invalid, or `audit` found a gap
          2    bad usage, bad input, nothing to do, or baem's own failure
          130  interrupted

Help-audit =
    .about = Show which known mistakes, situations and bounds a suite covers, and how to add the rest
    .suite = A folder or a zip of NAME.in [default: the built-in contest suite]
    .list = List the mistakes, each with its smallest case, then the situations and the bounds
    .fix = Add the missing cases to the suite and its manifest; no case is changed

Help-check =
    .about = Check a contest: its cases, what each solution earns, and the time limit
    .suite = A folder or a zip of NAME.in with NAME.ans, or a judge's package
    .solvers = Your solutions, under folders such as accepted/, with their points in an optional expected.csv
    .time_limit = The limit to hold the solutions to [default: a package's own, else the suggested one]
    .fresh = Has no effect, since every run of a check is a new process

Help-completions =
    .about = Print a script with which a shell completes baem's commands and flags
    .shell = The shell to write for

Help-diff =
    .about = Grade outputs that were made elsewhere
    .outputs = A folder per solver, holding NAME.out (or .txt, .ans); or a CSV with the columns `case,output` or `solver,case,output`

Help-doctor =
    .about = Try each toolchain in the sandbox, and show which protections are in force

Help-export =
    .about = Write a suite as a package for a judge
    .format = kattis is for problemtools and DOMjudge; kattis-2025 for BAPCtools; fps for HUSTOJ and QDUOJ; handout for students
    .out = A new folder, or a new file that ends in .zip; for fps, in .xml
    .cases = A folder or a zip of NAME.in [default: the built-in contest suite]
    .time_limit = The time limit that the package states [default: 5s for kattis and cms, else up to 1s]
    .memory_limit = The memory limit that the package states [default: 512M for kattis and cms, else 128M]
    .solvers = Your own solutions, under folders such as accepted/ and wrong_answer/ [default: the examples]
    .statement = Your own statement, in Markdown [default: the problem's own]
    .title = The problem's title [default: the statement's first heading]
    .force = Replace an earlier package of baem's; files that you have edited are kept under other names

Help-gen =
    .about = Generate a suite from a recipe or a manifest, or cases of one family
    .recipe = A TOML recipe, the name of a built-in one, or a manifest.csv [default: contest]
    .out = The folder to write; without it, one case of a family goes to stdout
    .seed = The seed of the recipe, or of the family's first case [default: 0]
    .count = How many cases: the best of `contest` [default: 100], or a family's with seeds S, S+1, ... [default: 1]
    .force = Replace what an earlier `gen` wrote in DIR; other files are kept
    .list = List the families and what each aims at
    .family = Draw from this family alone
    .n = The size of the board: `7`, or `2..100` with both ends included
    .k = The number of apples
    .l = The number of turns

Help-grade =
    .about = Build solvers and run each on every case
    .first_failure = Skip a solver's cases after its first failure
    .all = Run every case; by default those after a solver's third time-out are skipped
    .resume = Continue the report: run only what is missing from it, or has changed
    .sanitize = Also run C and C++ solvers with sanitizers; undefined behaviour is a finding, and changes no verdict
    .after = `baem doctor` lists the languages, and what the sandbox stops on this system.

Help-merge =
    .about = Join the reports of all shards of a `grade` or `stress` run
    .shards = The report of each shard, in any order

Help-replay =
    .about = Show a game on the board, alone or beside that of a known mistake
    .case = A file, `-` for stdin, or the name of a built-in case
    .at = Show the end of this second; 0 is the start [default: the last, or the first difference]
    .mistake = Also play this mistake, as `baem audit --list` or the `model` column names it
    .html = Write a page that plays the game, instead of printing it

Help-shrink =
    .about = Print the smallest case that can be found on which a solver still fails
    .solver = A source or an executable
    .case = A case that it fails: a file, `-` for stdin, or the name of a built-in case
    .command = A command line, in place of SOLVER
    .after = The exit code is 1 if a failing case is printed, and 2 if the solver passes CASE.

Help-solve =
    .about = Print the answer of one case, or a CSV row for each of many
    .paths = Case files, or folders or zips of NAME.in [default: stdin]
    .engine = The engine to play with [default: grid, or sparse on a board too large for it]
    .cross_check = Play with every engine that fits, and fail if they or a stored answer disagree
    .write = Save each answer as NAME.ans
    .mistake = Print what a solver with this mistake would, as the `model` column names it

Help-stress =
    .about = Try new cases until each solver fails one; then shrink that case and say why it fails
    .seed = The seed of the first new case [default: a random one, which is printed]
    .runs = Try this many cases on each solver, those of the contest suite included
    .time = Try each solver for at most this long [default: 10s and at least 100 cases, unless --runs is given]
    .family = Draw from this family alone, and leave out the contest suite
    .add_to = Add each counterexample, with its answer, to this suite

Help-validate =
    .about = Check that cases meet the constraints, and that their stored answers are right
    .paths = Case files, folders or zips of NAME.in, or `-` for stdin
    .strict = Also require the canonical form: LF, single spaces, a final newline, nothing else
    .fix = Rewrite valid cases into the canonical form; no value changes

HelpHeading =
    .everywhere = Everywhere
    .family = One family
    .class = A class
    .limits = Limits of a run
    .languages = Languages and the sandbox

HelpText =
    .Usage = Usage:
    .Commands = Commands
    .Arguments = Arguments
    .Options = Options
    .Examples = Examples:
    .HelpCommand = Print this help, or that of a command
    .WithValues = { $help }{ OPTIONAL($default, before: " [default: ", after: "]") }{ OPTIONAL($possible, before: " [possible values: ", after: "]") }
    .SeeHelp = For more information, try '--help'.

ArgumentError =
    .Unknown = unexpected argument '{ $name }' found{ OPTIONAL($similar, before: "; a similar one is '", after: "'") }
    .UnknownCommand = unrecognized subcommand '{ $name }'{ OPTIONAL($similar, before: "; a similar one is '", after: "'") }
    .NoCommand = a subcommand is required
    .NoValue = a value is required for '{ $name }' but none was supplied{ OPTIONAL($possible, before: " [possible values: ", after: "]") }
    .BadValue = invalid value '{ $value }' for '{ $name }'{ OPTIONAL($cause, before: ": ") }{ OPTIONAL($possible, before: " [possible values: ", after: "]") }
    .TakesNoValue = unexpected value '{ $value }' for '{ $name }'
    .Repeated = the argument '{ $name }' cannot be used multiple times
    .Conflict = the argument '{ $name }' cannot be used with '{ $other }'
    .Missing = the following required arguments were not provided: { $names }
    .NotUnicode = an argument is not valid UTF-8
