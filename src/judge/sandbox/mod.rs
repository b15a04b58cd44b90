//! Deciding whether the sandbox is on, and which paths a sandboxed program may read. The code that
//! enforces these decisions is in `judge::system`.

mod installation;
mod paths;
mod private;
mod state;

pub use installation::interpreter_of;
pub use paths::{common_variables, paths_for_chosen_command, paths_for_command, paths_for_tools};
pub use private::PrivatePaths;
pub use state::{Sandbox, SandboxState};
