//! Choosing the launcher, which starts programs and enforces their limits. Linux has a launcher of
//! its own, and other systems use the simpler, portable one.

use std::sync::LazyLock;
use std::{env, io};

use super::launch::LaunchResult;
use super::portable::{PortableLauncher, prepare_process};
use super::{Kernel, Launch, Launcher};

/// An environment variable that forces the portable launcher on Linux, for testing.
const FORCE_PORTABLE: &str = "BAEM_PORTABLE";

/// Tells whether the portable launcher is in use. That launcher has no sandbox, and cannot keep a
/// runtime such as a JVM running between cases.
pub fn is_portable() -> bool {
    static IS_PORTABLE: LazyLock<bool> = LazyLock::new(|| {
        #[cfg(target_os = "linux")]
        let has_linux_launcher = super::linux::is_supported();
        #[cfg(not(target_os = "linux"))]
        let has_linux_launcher = false;
        !has_linux_launcher || env::var_os(FORCE_PORTABLE).is_some_and(|value| value == "1")
    });
    *IS_PORTABLE
}

/// Runs an installed program outside the sandbox with the user's environment, to query its location
/// or version.
pub fn run_unconfined(launch: &Launch, interrupted: &dyn Fn() -> bool) -> LaunchResult {
    PortableLauncher.run(launch, &[], interrupted)
}

/// Starts the launcher for this system. If `sandbox` is given, the Linux launcher runs every
/// program in the sandbox.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn start_launcher(sandbox: Option<Kernel>) -> io::Result<Box<dyn Launcher>> {
    #[cfg(target_os = "linux")]
    if !is_portable() {
        return Ok(Box::new(super::linux::LauncherProcess::start(sandbox)?));
    }
    prepare_process();
    Ok(Box::new(PortableLauncher))
}
