//! The errors of a launcher process, and of the host that it keeps for warm runs.

use std::io;

use crate::judge::system::Exceeded;
use crate::text::{Message, messages};

messages! {
    pub enum LauncherError {
        Ended,
        SandboxFailed(Message),
        Unkillable,
        HostEnded,
        HostStopped(Exceeded),
        /// `reason` is one of the codes that the programs in `hosts/` report.
        HostRefused { reason: String, detail: String },
    }
}

impl From<LauncherError> for io::Error {
    fn from(error: LauncherError) -> Self {
        Message::from(error).into()
    }
}
