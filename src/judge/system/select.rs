//! Choosing the Linux launcher or the portable one.

use std::sync::LazyLock;
use std::{env, io};

use super::launch::LaunchResult;
use super::portable::{PortableLauncher, prepare_process};
use super::{Kernel, Launch, Launcher};

/// An environment variable that forces the portable launcher on Linux, for testing.
const FORCE_PORTABLE: &str = "BAEM_PORTABLE";

/// Tells whether the portable launcher is in use. It supports neither the sandbox nor hosts.
pub fn is_portable() -> bool {
    static IS_PORTABLE: LazyLock<bool> = LazyLock::new(|| {
        #[cfg(target_os = "linux")]
        let has_launcher = super::linux::is_supported();
        #[cfg(not(target_os = "linux"))]
        let has_launcher = false;
        !has_launcher || env::var_os(FORCE_PORTABLE).is_some_and(|value| value == "1")
    });
    *IS_PORTABLE
}

/// Runs an installed program outside the sandbox with the user's environment, to query its location
/// or version.
pub fn run_unconfined(launch: &Launch, interrupted: &dyn Fn() -> bool) -> LaunchResult {
    PortableLauncher.run(launch, &[], interrupted)
}

/// Starts the launcher for this system. With `sandbox`, it confines every program that it runs.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn start_launcher(sandbox: Option<Kernel>) -> io::Result<Box<dyn Launcher>> {
    #[cfg(target_os = "linux")]
    if !is_portable() {
        return Ok(Box::new(super::linux::LauncherProcess::start(sandbox)?));
    }
    prepare_process();
    Ok(Box::new(PortableLauncher))
}
