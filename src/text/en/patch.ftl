# Patches: the search for one, and how it is shown.

PatchText =
    .Headline = line { $line } of { $source }. With this change it passes { n-cases }.
