//! `Input`: a valid input of some problem, which suites and jobs pass around without reading it.

use std::any::Any;
use std::fmt::Debug;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Limits;

/// An input in the form that its problem works with, so that nothing is parsed twice. A clone
/// shares the content.
#[derive(Debug, Clone)]
pub struct Input(Arc<dyn ParsedInput>);

/// An input with the name that it has in a suite.
#[derive(Clone)]
pub struct NamedInput {
    pub name: String,
    pub input: Input,
}

/// A sort key for preferring inputs that are easy to read. The problem chooses the four values,
/// which are compared lexicographically.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct InputSize(pub [u64; 4]);

/// A problem's own type for its inputs. A problem without one uses `Vec<u8>`.
pub trait ParsedInput: Any + Debug + Send + Sync {
    /// Returns the bytes that a solver reads.
    fn to_bytes(&self) -> Vec<u8>;

    fn lines(&self) -> usize;

    fn size(&self) -> InputSize;

    /// Returns a hash that identifies the input, so that callers need not keep it in memory.
    fn digest(&self) -> u64;

    /// Returns whether the input is also valid under `limits`.
    fn is_within(&self, limits: Limits) -> bool;
}

impl Input {
    pub fn new(parsed: impl ParsedInput) -> Self {
        Self(Arc::new(parsed))
    }

    /// Downcasts to the problem's input type. Returns `None` if the input has another type.
    pub fn parsed<Parsed: ParsedInput>(&self) -> Option<&Parsed> {
        let parsed: &dyn Any = &*self.0;
        parsed.downcast_ref()
    }

    /// Converts into the problem's input type. The content is cloned only if it is shared.
    pub fn into_parsed<Parsed: ParsedInput + Clone>(self) -> Option<Parsed> {
        let parsed: Arc<dyn Any + Send + Sync> = self.0;
        parsed.downcast().ok().map(Arc::unwrap_or_clone)
    }

    /// Returns the input as text, for a report.
    pub fn to_text(&self) -> String {
        String::from_utf8_lossy(&self.to_bytes()).into_owned()
    }
}

impl std::ops::Deref for Input {
    type Target = dyn ParsedInput;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl Serialize for Input {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_text())
    }
}

/// Deserialises to raw bytes. The caller must pass them to `Problem::validate` before using them.
impl<'de> Deserialize<'de> for Input {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::new(String::deserialize(deserializer)?.into_bytes()))
    }
}

impl ParsedInput for Vec<u8> {
    fn to_bytes(&self) -> Vec<u8> {
        self.clone()
    }

    fn lines(&self) -> usize {
        self.split_inclusive(|&byte| byte == b'\n').count()
    }

    fn size(&self) -> InputSize {
        InputSize([ParsedInput::lines(self) as u64, self.len() as u64, 0, 0])
    }

    fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        hasher.finish()
    }

    /// Always true, because limits cannot be checked on unparsed bytes.
    fn is_within(&self, _: Limits) -> bool {
        true
    }
}
