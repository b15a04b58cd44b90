//! Finds the standard headers at the top of a C++ source. The order of standard headers does not
//! matter, so any subset of them can be precompiled and included first.

use std::sync::LazyLock;

use regex_lite::Regex;

/// The headers that are worth precompiling, each with its approximate parse time in milliseconds
/// under GCC 12. The first header includes all the others.
const SLOW_HEADERS: [(&str, u32); 12] = [
    ("bits/stdc++.h", 1200),
    ("iostream", 260),
    ("queue", 90),
    ("functional", 80),
    ("unordered_map", 60),
    ("cmath", 60),
    ("algorithm", 50),
    ("map", 50),
    ("set", 40),
    ("deque", 40),
    ("vector", 40),
    ("stack", 40),
];
/// Standard headers that are quick to parse. The scan for slow headers continues past these,
/// whereas it stops at an unknown header.
const OTHER_STANDARD_HEADERS: &str = "array,bitset,cassert,cctype,climits,cstdio,cstdlib,cstring,ctime,fstream,\
    iomanip,limits,limits.h,list,math.h,numeric,sstream,stdio.h,stdlib.h,string,string.h,tuple,\
    unordered_set,utility";
/// The maximum number of headers in a set, so that it stays cheap to consider every subset when
/// choosing what to precompile.
const MAX_HEADERS: usize = 6;

/// A set of slow headers, with one bit for each entry of `SLOW_HEADERS`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct HeaderSet(u16);

impl HeaderSet {
    pub const EMPTY: Self = Self(0);
    /// The set of only `bits/stdc++.h`.
    const BITS_STDCPP: Self = Self(1);

    /// Returns the slow headers that `source` includes before anything that could change their
    /// meaning, such as a `#define`.
    pub fn leading(source: &str) -> Self {
        /// Matches a comment, an `#include <...>` line, or the harmless `#define` that Visual
        /// Studio users add. Group 1 is the name of the header.
        static COMMENT_OR_DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
            let directive = r"include[ \t]*<([^>\n]*)>|define[ \t]+_CRT_SECURE_NO_WARNINGS";
            let line = format!(r"#[ \t]*(?:{directive})[ \t]*(?://.*)?\n");
            Regex::new(&format!(r"^\s*(?://.*\n|(?s:/\*.*?\*/)|{line})")).expect("it is valid")
        });

        // Stop at the first backslash, or at the trigraph `??/` that means the same. A backslash at
        // the end of a line continues a `//` comment onto the next line.
        let mut rest = source.split('\\').next().unwrap_or_default();
        rest = rest.split("??/").next().unwrap_or_default();

        let mut bits = 0;
        while let Some(found) = COMMENT_OR_DIRECTIVE.captures(rest) {
            rest = &rest[found[0].len()..];
            let Some(name) = found.get(1).map(|group| group.as_str()) else {
                continue;
            };
            match SLOW_HEADERS.iter().position(|(slow, _)| *slow == name) {
                Some(index) => bits |= 1 << index,
                None if OTHER_STANDARD_HEADERS.split(',').any(|header| header == name) => {}
                None => break,
            }
        }

        let set = Self(bits);
        if set.includes(Self::BITS_STDCPP) {
            Self::BITS_STDCPP
        } else {
            Self(set.indices().take(MAX_HEADERS).map(|index| 1 << index).sum())
        }
    }

    pub fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Returns every subset but the empty one.
    pub fn subsets(self) -> impl Iterator<Item = Self> {
        // Subtracting 1 and masking with the full set gives the next smaller subset of its bits.
        let all =
            std::iter::successors(Some(self.0), move |bits| Some(bits.checked_sub(1)? & self.0));
        all.filter(|&bits| bits != 0).map(Self)
    }

    /// Returns the approximate time that the compiler takes to parse these headers.
    pub fn parse_millis(self) -> u32 {
        self.indices().map(|index| SLOW_HEADERS[index].1).sum()
    }

    /// Returns the text of a header that includes the whole set.
    pub fn text(self) -> String {
        let line = |index: usize| format!("#include <{}>\n", SLOW_HEADERS[index].0);
        self.indices().map(line).collect()
    }

    /// Returns the index in `SLOW_HEADERS` of each header in the set.
    fn indices(self) -> impl Iterator<Item = usize> {
        (0..SLOW_HEADERS.len()).filter(move |index| self.0 & 1 << index != 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_unconditional_leading_includes_are_detected() {
        for (rest, has_queue) in [
            ("#include <queue>\n", true),
            ("/* a\nb */ // c\n\n # include<cstdio> // d\n#include<queue>\n", true),
            ("#define _CRT_SECURE_NO_WARNINGS\n#include <queue>\n", true),
            ("#define int long\n#include <queue>\n", false),
            ("#if 0\n#include <queue>\n#endif\n", false),
            ("#include \"mine.h\"\n#include <queue>\n", false),
            ("#include <debug/map>\n#include <queue>\n", false),
            ("int queue;\n#include <queue>\n", false),
            ("// C:\\\n#include <queue>\n", false),
            ("/*\n#include <queue>\n*/\n", false),
            ("/* a */ int b; /* c */\n#include <queue>\n", false),
            ("#include <cstdio> #include <queue>\n", false),
            ("#include <cstdio> /*\n*/ #include <queue>\n", false),
        ] {
            let text = HeaderSet::leading(&format!("#include <iostream>\n{rest}")).text();
            let queue = if has_queue { "#include <queue>\n" } else { "" };
            assert_eq!(text, format!("#include <iostream>\n{queue}"), "{rest}");
        }
    }
}
