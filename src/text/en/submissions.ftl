# Finding the programs in what was handed in.

HandInProblem =
    .Empty = is empty
    .NoCode = holds no program in a known language, only { $value }
    .OtherArchive = is an archive that baem cannot open; only .zip is read
    .TooDeep = lies within { $max } other zips, and is not opened
    .TooManyFiles = holds more than { $max } files
    .TooLarge = unpacks to more than { $max_mib } MiB
    .TooMuchCode = holds more than { $max } sources or { $max_mib } MiB of code
    .TooManyPrograms = holds { $programs } programs, of which { $untried } were not tried
    .NotSelected = holds no program that the globs select
    .OtherLanguage = is in a language that baem does not run
    .OtherFormat = is named as a source, but is a document, a notebook or a binary file
    .WrongExtension = may be in another language than its extension says
    .MarkdownFences = has the fences of a Markdown code block, which are not code
    .Backup = is an editor's backup, and was not tried
    .UnusedVersion = seems to be another version of { $value }, and no program uses it
    .UnrecognisedCode = looks like code, but not like a whole program in a language that baem runs
    .NeedsBuildTool = is a library that only its build tool can join to a program
    .InNoProgram = is a source that no program was found to use
    .DataFile = is named in a source, but programs are run without their data files
    .Hidden = is a hidden file, and was not read
    .Link = points to something that was not handed in
    .Compiled = is a compiled program whose source was not handed in
    .Document = is a document or a picture, and any code in it was not tried
    .LongText = is too long to be searched for a program

NotebookError =
    .Unreadable = cannot be read as a notebook: { $value }
    .TooLong = holds more than { $max_kib } KiB of code or { $max_attempts } attempts, and was not tried

SolverRemark =
    .Helpers = Used as parts of other programs: { $value }
