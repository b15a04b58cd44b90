# The causes of verdicts, errors of toolchains and language files, and the log of builds and runs.

Cause =
    .EmptyOutput = the output is empty
    .Spacing = the words are right, but the spaces and line breaks are compared too
    .CheckerSays = the checker says: { $value }
    .AnswerAmongText = the right answer is there, with debug prints or a label around it
    .WrongAmongText = the output has debug prints or a label, and the answer in it, { $value }, is wrong
    .InvisibleCharacter = the answer is right, but the output also has the invisible character { $value }; retype the line that prints it
    .Exception = it ended with exit code 0 after this exception: { $value }
    .ExitCode = exit code { $code }{ OPTIONAL($error, before: ": ") }
    .Killed = killed by { $signal }{ OPTIONAL($error, before: ": ") }
    .NotStarted = could not be started: { $value }
    .Limit = { $value }
    .Sanitizer = { $value }
    .CompileError = { $value }
    .CompilerSilent = the compiler ended with exit code { $code } and no message
    .CompilerKilled = the compiler was killed by { $value }
    .CompilerNotStarted = the compiler could not be started: { $value }
    .CompilerLimit = the compiler { $value }
    .SourceTooLarge = the source is larger than { $value }
    .ClassNameTooLong = the name of the class is too long
    .NoOutput = no output for this case
    .UnreadableOutput = { $value }
    .AfterThirdTimeOut = not run after the third time-out; `--all` runs it
    .AfterFirstFailure = not run after the first failure
    .NotReached = partial report: not all cases have run; `--resume` runs them
    .NotJudged = { $cases ->
        [0] { $error }
       *[other] { $error }, after { n-cases } passed
    }
    .Recorded = { $value }

ErrorText =
    .WithLine = { $text }{ OPTIONAL($line, before: " (line ", after: ")") }
    .Code = { $line } | { $code }

ReportText =
    .AtLine = { $file }:{ $line }: { $fault }

Fault =
    .IndexOutside = index { $index } is outside an array of type `{ $array }`; check the bounds before the access
    .OutsideArray = it reads or writes outside an array; check the bounds before the access
    .PastContainer = an index is outside a vector, a deque or a string; it must be at least 0 and less than `size()`
    .EmptyContainer = it takes the front, back or top of an empty container; test `empty()` first
    .AfterFree = it uses memory that has been freed, such as an element that was removed
    .AfterScope = it uses a local variable whose block has ended
    .BadFree = it frees a pointer twice, or one that was never allocated
    .BadPointer = it goes through a null or wild pointer, or an index far outside an array
    .MissingReturn = this function ends without `return`; return a value, or make it `void`
    .Overflow = a signed integer overflows
    .DivisionByZero = it divides by zero
    .BadValue = it reads a value that its type cannot hold, such as that of a variable that was never set
    .StackOverflow = the recursion is too deep for the stack
    .Aborted = an uncaught exception or a failed `assert` aborts it
    .Other = undefined behaviour{ OPTIONAL($value, before: ": ") }

Signal =
    .Named = { $value ->
        [SIGSEGV] SIGSEGV (bad memory access)
        [SIGBUS] SIGBUS (bad memory access)
        [SIGFPE] SIGFPE (division by zero)
        [SIGILL] SIGILL (often a function that lacks its return)
        [SIGTRAP] SIGTRAP (often a function that lacks its return)
        [STATUS_ACCESS_VIOLATION] { $value } (bad memory access)
        [STATUS_INTEGER_DIVIDE_BY_ZERO] { $value } (division by zero)
        [STATUS_INTEGER_OVERFLOW] { $value } (a division overflowed)
        [STATUS_ILLEGAL_INSTRUCTION] { $value } (often a function that lacks its return)
        [STATUS_BREAKPOINT] { $value } (often a function that lacks its return)
        [STATUS_STACK_OVERFLOW] { $value } (the recursion is too deep)
        [STATUS_DLL_NOT_FOUND] { $value } (a DLL that it needs is missing)
        [STATUS_HEAP_CORRUPTION] { $value } (a write outside allocated memory, or a bad free)
        [STATUS_STACK_BUFFER_OVERRUN] { $value } (it aborted, or wrote past an array on the stack)
       *[other] { $value }
    }
    .Other = signal { $value }

StartError =
    .NoInterpreter = its interpreter was not found
    .PermissionDenied = permission denied
    .WrongFormat = it is not a program for this machine

Exceeded =
    .Cpu = used more than { $value } of CPU time
    .Clock = took more than { $value }
    .Wall = was still sleeping or waiting after { $value }
    .Memory = needed more than { $value } of memory
    .Output = printed more than { $value }
    .Files = left more than { $size }, more than { $count } files or a folder that cannot be listed
    .Tasks = started more than { $processes } processes or { $threads } threads
    .Starved = got almost no CPU time

Hint =
    .EmptyFile = the file is empty
    .OnlyComments = the file holds only comments
    .CppAsC = this is C++ saved as `.c`; rename it to `.cpp`
    .SandboxClosesFiles = the sandbox blocks other files; `--allow-read` allows one
    .SandboxRefusesCalls = the sandbox refuses new processes, sockets and signals
    .ReadsFile = reads the local file `{ $name }`, not stdin; `--input-file { $name }` offers the case as that file
    .ReadsFileOutside = reads the local file `{ $name }`, not stdin; `--input-file` can offer only a path within the working folder
    .WritesFile = writes the answer to the file `{ $name }`, not stdout
    .NeverReads = it never reads its input; look for a case written into the code, or a function that is never called
    .MissingModule = the module `{ $value }` was not found; a judge takes one file, and has only the standard library
    .OnlyExitCode = the answer is right, but the exit code must be 0; in C, write `int main` and end it with `return 0;`
    .AnsweredFirst = the right answer was printed before that
    .NameTaken = the standard library already has the name `{ $value }`; rename yours
    .VoidMain = only Visual Studio takes `void main`; write `int main`
    .NoMain = the program has no function named `main`
    .GlobalsTooLarge = the global arrays take over 2 GiB; make them smaller
    .VisualStudioFunction = only Visual Studio has `{ $name }`; use `{ $standard }`
    .WindowsHeader = only Windows has `{ $value }`; remove that line, and the calls that need it
    .PrecompiledHeader = `{ $value }` is a file of your Visual Studio project; remove that line
    .MissingImport = add `import { $value };`
    .RepeatsDiffer = three runs on the same input gave { $value }

Repeat =
    .Output = `{ $value }`
    .Verdict = { $value }

Protection =
    .Reading = read your files
    .Writing = write outside its folder
    .Attributes = change the modes and dates of files
    .Network = use the network
    .Signals = signal other processes
    .Processes = start processes
    .Environment = see your environment

RunError =
    .Interrupted = interrupted
    .NoToolchain = { $value }
    .MachineBusy = the machine is too busy: the program got almost no CPU time
    .NoSpace = { $folder }: has too little space left to build in
    .BuildVanished = its build was removed or changed again and again; another program may be deleting temporary files
    .SmallStack = it crashed, perhaps only because `ulimit -Hs` limits the stack to { $value }; run baem in a shell without that limit
    .LauncherFailed = baem could not run the program: { $value }
    .Input = { $value }
    .OutOfTime = inconclusive: `--time` ended before the solver had passed the { $needed } cases that AC needs; give it more time, or fewer `--runs`

install-advice = { OPTIONAL($install, before: "; install ") }

ToolchainError =
    .NoCommands = baem has no commands for { $language }; `--languages` can add them
    .NotFound = { $program } was not found{ install-advice }
    .DoesNotStart = { $program } does not start{ install-advice }
    .CannotBuild = the { $language } toolchain cannot build an empty program ({ $cause }){ install-advice }
    .CannotRun = the { $language } toolchain cannot run an empty program ({ $cause }){ install-advice }
    .NotInSandbox = the { $language } toolchain works, but not in the sandbox{ OPTIONAL($cause, before: " (", after: ")") }; name its folders with `--allow-read`, or use `--no-sandbox` for code that you trust
    .NothingStarts = the { $language } toolchain cannot run an empty program (nothing in { $folder } starts); set TMPDIR to a folder that allows programs

LauncherError =
    .Ended = its launcher was killed
    .SandboxFailed = the sandbox failed: { $value }
    .Unkillable = a process that it started cannot be killed
    .HostEnded = it has ended
    .HostStopped = it { $value }
    .HostRefused = { $reason ->
        [prints-object] the solver prints an object, which may look different in a new process
        [unusual-end] the run lacked stack or memory, or ended in a way that the host cannot reproduce
        [unsupported] the solver uses `{ $detail }`, which may behave differently in a host
        [no-script] the solver is an ES module, or has a syntax error
       *[no-main] the solver has no static `main`
    }

LanguageError =
    .Incomplete = { $language } is new, so it needs `endings` and `run`
    .BadSourceName = the `source` of { $language } must be a plain file name
    .SharedExtension = both { $first } and { $second } take the extension `{ $extension }`
    .UnknownPlaceholder = the braces in `{ $word }` are not one of { $known }
    .UnclosedQuote = a quote in the command is not closed
    .EmptyCommand = the command is empty

QuantityError =
    .Size = give a size with its unit, such as 64K, 128M or 1G, up to { $max }
    .Time = give a time such as 500ms, 1.5s or 2m, from 1ms up to a day

InputFileError =
    .Outside = give a path within the solver's working folder, such as input.txt

VerdictError =
    .Unknown = `{ $value }` is not a verdict

JudgeEvent =
    .Builds = build: { $command }
    .Runs = run: { $command }
    .CacheHit = cache hit
    .SameCompileError = not built: an identical source did not compile
    .BuiltByShortcut = built by a shortcut
    .NoShortcut = no build shortcut: { $value }
    .BuildsAgain = its build was removed or changed, and is made again
    .RunsAlone = a run or a build may have been slowed by others, and is repeated with the machine to itself
    .FreshRun = fresh run{ OPTIONAL($case, before: " on case ") }: { $reason }
    .AllFresh = fresh runs from now on: { $value }
    .Confirmed = a fresh run confirms the warm one{ OPTIONAL($case, before: " on case ") }
    .Mismatch = a warm run gave { $warm }{ OPTIONAL($case, before: " on case ") }, and a fresh one { $fresh }

LoggedRun =
    .Of = { $verdict }{ OPTIONAL($output, before: " `", after: "`") }

FreshReason =
    .Requested = `--fresh` is given, or this system has no warm runs
    .OneCase = there is only one case
    .NoHost = its language or its command has no host for warm runs
    .HostNotBuilt = baem could not build its host program
    .NotAccepted = no host takes it: { $value }
    .HostLost = the host was lost: { $value }
    .NearLimit = the warm run took over a quarter of the time or memory limit
    .Signalled = the warm run was killed by a signal
    .OutOfMemory = the warm run ran out of memory
    .TooManyFallbacks = too many warm runs had to be repeated fresh
    .Mismatch = a warm run and a fresh one disagreed

ShortcutMiss =
    .TooFewSources = too few sources need it
    .HeaderNotFirst = the source does not start by including a standard header, or has several files
    .HeaderNotReady = the precompiled header is not ready, or could not be made
    .NoCompilerHost = { $value }
    .Failed = it failed, so the plain command decides
