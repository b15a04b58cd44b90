//! Whether the sandbox is on, and what programs may read in it. The system layer enforces that.

mod installation;
mod paths;
mod private;
mod state;

pub use installation::interpreter_of;
pub use paths::{common_variables, paths_for_chosen_command, paths_for_command, paths_for_tools};
pub use private::PrivatePaths;
pub use state::{Sandbox, SandboxState};
