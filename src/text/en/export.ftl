# The problem statement, and what `export` says. Between two `$` stands a formula.

StatementText =
    .Title = Snake
    .Source = Baekjoon Online Judge 3190
    .Story = A snake lives on a board of $N × N$ cells with a wall all round. Some cells hold an apple. At first the snake covers only the top left cell, in row $1$ and column $1$, and heads to the right. Each second goes like this:
    .Moves = The head goes one cell forward.
    .Dies = If it meets the wall or the snake, the game ends. The tail counts too, as it is still in place.
    .Eats = If there is an apple, the snake eats it and grows: the tail stays where it is. Otherwise the tail leaves its cell.
    .Turns = If a turn is listed for this second, the snake turns by $90$ degrees.
    .Question = When the turns run out, the snake keeps its heading. In which second does the game end?
    .Board = The first line has $N$ ($2 ≤ N ≤ { $size }$), and the second the number of apples $K$ ($0 ≤ K ≤ { $apples }$). Each of the next $K$ lines has the row and the column of an apple, both from $1$ to $N$. No two apples share a cell, and none lies in the top left cell.
    .TurnList = The next line has the number of turns $L$ ($1 ≤ L ≤ { $turns }$). Each of the last $L$ lines has an integer $X$ ($1 ≤ X ≤ { $last_turn }$) and a letter. At the end of second $X$ the snake turns to its left if the letter is L, and to its right if it is D. Each $X$ is larger than the one before it.
    .Answer = Print the number of the second in which the game ends. The first move is made in second $1$.
    .Subtask = { $points } points: { $limits }.
    .NoFurtherLimits = no further limits

StatementHeading =
    .Input = Input
    .Output = Output
    .Subtasks = Subtasks
    .SampleInput = Sample input { $value }
    .SampleOutput = Sample output { $value }

ExportError =
    .Exists = already exists, and is left as it is; name another, or replace an earlier package with `--force`
    .FpsIsOneFile = fps is one XML file; name it NAME.xml, or NAME.zip to have it zipped
    .PointsOnHydro = Hydro would give what is left of 100 points to subtask `{ $name }`, which has none; make the points add up to 100
    .FractionalPoints = { $format } takes only whole points, and subtask `{ $name }` has { $points }
    .NotOwnPackage = is not a package that baem can recognise as its own, and is left as it is; remove it, or name another
    .TitleForBapcTools = BAPCtools would run the `{ $value }` in the title as LaTeX; give a title without it with `--title`

ExportWarning =
    .KattisName = the Kattis tools need a name of only a-z and 0-9, unlike `{ $value }`
    .RunLimitsLost = { $format } cannot hold a time or memory limit; set them on the judge
    .SubtasksLost = { $format } cannot hold subtasks, so their points and limits are lost; kattis, dmoj, hydro and cms can
    .CaseLimitsLost = { $format } cannot hold the limits `{ $limits }`; to read this package back, give them with `--limits`
    .SolversLost = { $format } cannot hold { $solvers } of the solvers, which are left out
    .MemoryForJava = DOMjudge keeps 128 MiB of the limit for the JVM, and cannot build or run Java under { $value }; give 512M or more
    .HydroCases = Hydro lets an ordinary setter upload { $max } cases, and this package has { $cases }; make fewer with `gen --count`, or have an administrator raise `limit.problem_files_max`
    .HydroRuns = by default Hydro refuses a problem with over { $max } cases to run, and this one has { $runs }; make fewer with `gen --count`
    .HydroTime = by default Hydro refuses a problem whose time limits add up to over { $max }, and these give { $sum }; use fewer cases or less time
    .NotRunOnHydro = Hydro does not run the { n-cases } outside all subtasks
    .NoScoringInBapcTools = BAPCtools refuses a package with points, although this format has them; `--format kattis` gives one that problemtools checks
    .AdaptedSolver = { $name } is changed in the package, since Kattis needs { $change }
    .StatementLost = { $format } cannot hold a statement or a title; enter them on the judge

PackingError =
    .SeveralFiles = is a program of several files, and a package takes each solver as one file

SolverChange =
    .MainClass = its class to be `Main`, in no package
    .Shebang = a first line that names Python 3

PackageError =
    .Unsupported = `{ $key }` asks for what baem does not support ({ $feature }), so baem cannot grade this package as its judge would
    .UnknownKey = baem does not know the key { $value }, which may change a verdict or a score; remove it if it does not
    .BadValue = `{ $key }` cannot be { $value }
    .MissingKey = `{ $value }` is missing
    .FilesByDefault = without `{ $value }: ""`, CMS has a solver use input.txt and output.txt, which baem does not support
    .NotAMap = must hold keys with values
    .NoCaseMatches = the judge would find no case for this problem, or for one of its subtasks
    .NoPoints = its judge gives points, but no case can earn any
    .TooManyParts = over { $max } cases or groups have points that depend on one another
    .NotesDoNotFit = its `baem-subtask` comments do not fit its subtasks, so their names and limits are not read
    .NotFps = is not a problem in the format FPS; name a folder, a zip or one case
    .InSubfolder = is a judge's package or has subtasks; name this folder itself, so that its settings are read
    .SeveralProblems = holds several problems, and a suite is that of one

JudgeFeature =
    .Checker = a checker, or another way to compare outputs
    .OwnJudge = a program of the setter's that runs and judges the solver
    .Interaction = a program that interacts with the solver
    .FileIo = input or output in files
    .ExtraCode = code that is built together with the solver
    .Generator = cases that a program generates
    .OtherTask = a task other than to read stdin and write stdout
    .Scoring = a special rule for points or verdicts
    .SeveralLimits = limits that differ by case or language, or a limit on wall time
    .OtherLayout = an unusual way to store cases or settings

MarkdownError =
    .Empty = the statement has no text
    .Image = a package cannot hold an image; draw the figure as text in a code block, or add it on the judge
    .BrokenComment = this comment would be shown as text; start it on a line of its own
    .ListTooDeep = lists can be nested only { $max } deep
    .FormulaAsText = the formula { $value } uses notation that baem does not typeset, so it is shown as it was typed

PdfError =
    .NoGlyph = the fonts of the PDF do not have the character `{ $value }`; remove it from the statement

HandoutError =
    .NeedsChecker = a handout's `check.py` cannot run this problem's checker, and would judge some outputs differently from baem
    .NoPublicCase = there is no case that students may see; put some into a folder `samples` in the suite

HandoutText =
    .Usage = To test your program on the public cases, name its source files, the main one first: `python3 check.py main.cpp` (on Windows: `py check.py main.cpp`)
    .Passed = { $case }: passed
    .Wrong = { $case }: wrong answer
    .Crashed = { $case }: the program ended with the exit code { $code }
    .TimedOut = { $case }: the program was stopped after { $seconds } seconds
    .TooMuchOutput = { $case }: the program printed too much
    .Answer = The right output:
    .Output = Your output:
    .Summary = Passed { $passed } of { $total }. The grader also has secret cases, and limits on time and memory.
    .NoFile = { $value }: no such file
    .NoTool = This program needs one of these to be installed and on the PATH: { $value }
    .NotRunnable = { $value }: this is neither a source in a known language nor a program that can be started
    .CompileError = The program does not compile.
    .NoMain = No class has a method `main`.
