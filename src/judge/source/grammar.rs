//! Parses a solver's source into a syntax tree, in the languages for which baem has a parser.

use tree_sitter::{Parser, Tree};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grammar {
    Python,
    C,
    Cpp,
    Java,
    JavaScript,
}

impl Grammar {
    /// Returns the grammar for a language name such as `c++`, or `None` if baem has no parser for
    /// it.
    pub fn of_language(name: &str) -> Option<Self> {
        match name {
            "python" | "pypy" => Some(Self::Python),
            "c" => Some(Self::C),
            "c++" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            "javascript" => Some(Self::JavaScript),
            _ => None,
        }
    }

    /// Parses `text`. A syntax error does not end the parse: it becomes an error node in the tree.
    pub fn parse(self, text: &str) -> Tree {
        let language = match self {
            Self::Python => tree_sitter_python::LANGUAGE,
            Self::C => tree_sitter_c::LANGUAGE,
            Self::Cpp => tree_sitter_cpp::LANGUAGE,
            Self::Java => tree_sitter_java::LANGUAGE,
            Self::JavaScript => tree_sitter_javascript::LANGUAGE,
        };
        let mut parser = Parser::new();
        parser.set_language(&language.into()).expect("the grammars suit this tree-sitter");
        parser.parse(text, None).expect("a parser with a language always gives a tree")
    }
}
