# Patches: the search for one, and how it is shown.

PatchText =
    .Headline = line { $line } of { $source }. With this change it passes { n-cases }.

NoPatch =
    .Language = none: baem patches only sources in Python, C, C++, Java and JavaScript.
    .TooLarge = none: the source is too large to search.
    .NoneHolds = none: baem tried { $edits } small changes, and none makes every case pass.
    .OutOfTime = none found in { $time }, after { $edits } small changes. `--patch-time` gives the search longer.
    .NoNewCases = none, since there are no new cases to test one on: { $value }
    .NoSanitizers = none, since a change cannot be tested for undefined behaviour: { $value }
    .Stopped = the search stopped: { $value }
