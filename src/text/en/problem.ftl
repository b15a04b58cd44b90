# A user's own problem: its file, its programs, its suites, and the ways to compare outputs.

ProblemFileError =
    .NoSolution = the problem has no solution; add a line such as `solution = "model.py"`
    .NoSuchFile = there is no file { $value }; paths are relative to the problem file, and have `/` on Windows too
    .UnknownInputs = the inputs { $value } are not known; write `inputs = "snake"`, or leave the line out for a format of your own
    .UnknownComparison = `compare` is one of "words", "words-by-line", "words-in-place", "lines", "exact", {"{"} tolerance = 1e-6 {"}"} and {"{"} checker = "check.cpp" {"}"}
    .BadTolerance = a tolerance is a number such as 1e-6, without quotes, from 0 to below 1
    .BadGenerators = `generators` is a list of files, as in `["gen.py"]`
    .FamilyTaken = the name { $value } is taken, by another generator or by baem; rename this generator's file
    .BadName = `name` must be one line of text

SourcesError =
    .NotOneProgram = is not one program in a language that baem runs

ProgramError =
    .DoesNotBuild = this program of the problem does not build: { $value }
    .Failed = the problem's program `{ $command }` failed: { $cause }
    .NotRepeatable = the problem's program `{ $command }` is not repeatable: two runs on the same input differed. It must not depend on the clock, or on random numbers without a seed

ProblemFault =
    .OnCase = on case { $case }, { $cause }
    .OnInput = on the input `{ $input }`, { $cause }

OwnProgramError =
    .Rejected = the validator { $validator } rejects it ({ $reason })
    .DrewInvalid = its case cannot be used: { $value }
    .NotText = its output is not UTF-8 text

OwnProblemError =
    .NoGenerator = the problem has no generator; add a line such as `generators = ["gen.py"]` to its file
    .UnknownFamily = the problem has no generator { $name }; it has { $known }

CheckerError =
    .NoVerdict = exit code { $code } neither accepts nor rejects the output{ OPTIONAL($message, before: ": ") }
    .RejectsAnswer = it rejects the right answer itself{ OPTIONAL($value, before: " (", after: ")") }
    .AcceptsAnything = it accepts even an empty output, a meaningless one, or the answer with other digits. A checker rejects an output by its exit code, which is 1 for testlib and 43 for Kattis

DifferenceText =
    .Differs = line { $line } of the output is `{ $actual }`, and should be `{ $expected }`
    .EndsEarly = the output ends where its line { $line } should be `{ $expected }`
    .GoesOn = line { $line } of the output is `{ $actual }`, where it should have ended

MarkError =
    .NotSnake = these cases belong to the problem "{ $value }", and not to Snake. A command that takes `--problem` needs that problem's file
    .OtherProblem = these cases belong to the problem "{ $of_suite }", and not to "{ $asked }". If you only renamed the problem, change its name in this file too
    .OtherComparison = these cases belong to the problem "{ $name }", whose comparison is `{ $compare }`. Give `--problem` in place of `--trust-answers`, or add `--compare`, `--tolerance` or `--checker`

AnswerError =
    .Differs = the stored answer does not agree with the solution's: { $value }
    .IsNot = the stored answer is `{ $stored }`, but the solution gives `{ $answer }`

AdditionError =
    .SuiteOfSnake = was generated for Snake, so another problem's cases cannot be added to it

SuiteUsageError =
    .BadTolerance = give a number such as 1e-6, from 0 to below 1
    .NoCases = the problem has no generator, so it needs `--cases`
    .OnlyEmptyAnswers = every answer is empty, so only a program that prints nothing would pass; check that the solution prints its answer
    .DisagreesWithProblem = the suite and the problem do not agree, and either could be wrong. Correct or remove any invalid case. If the solution is right, `baem solve SUITE --problem FILE --write` replaces the stored answers

VariantRemark =
    .NoDifference = the variant has the original's answer on every case, so a solution to the original Snake would pass. Add a case on which the changed rule matters
    .AddedDifferences = added { n-cases } on which the variant and the original differ
    .InvalidDraw = a generated case cannot be used: { $value }

OriginalText =
    .Name = solves the original problem
    .Cause = it solves the original problem: every answer that it gave is right for Snake as Baekjoon 3190 states it, and this problem has other rules
    .Fix = read this problem's statement again, and change the code where its rules differ from the original's

ValidateText =
    .NoCanonicalForm = only Snake's inputs have a canonical form; leave out `--strict` and `--fix`
    .NoValidator = the problem has no validator, so every input counts as valid

GenerateText =
    .OnlyForSnake = recipes, `--n`, `--k` and `--l` are only for Snake's families; a generator of your own gets just a seed and a size
    .CaseFileInSuite = is a case of the recipe, and lies in the folder that is to be written; move it out of there
    .OwnFamily = a generator that the problem file names

ExportRefusal =
    .ComparisonLost = outputs are judged by a checker or a tolerance, which this package would not have, so its judge would reject right ones
    .ComparesDifferently = the judge of the format { $format } compares outputs differently from this problem, and would give other verdicts. If its way suits the problem, write `compare = "{ $rule }"` in the problem file
    .NeedsStatement = the format { $format } needs a statement; give `--statement`, or a `statement` in the problem file
    .NeedsValidators = the format { $format } needs input validators in its own form, which baem writes only for Snake; `--format flat` writes the cases
