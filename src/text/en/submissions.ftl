# Finding the programs in what was handed in.

HandInProblem =
    .Empty = is empty
    .NoCode = holds no program in a known language, only { $value }
    .OtherArchive = is an archive that baem cannot open; only .zip is read
    .TooDeep = lies within { $max } other zips, and is not opened
    .TooManyFiles = holds more than { $max } files
    .TooLarge = unpacks to more than { $max_mib } MiB
    .TooMuchCode = holds more than { $max } sources or { $max_mib } MiB of code
    .TooManyPrograms = holds { $programs } programs, and at most { $max } are tried; `--include` picks some
    .NotSelected = holds no program that the globs select

NotebookError =
    .Unreadable = cannot be read as a notebook: { $value }
