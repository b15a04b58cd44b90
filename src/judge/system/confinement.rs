//! The sandbox, step by step. Each step only takes rights away, so none needs root.
//!
//! 1. The launcher gives up its capabilities, and takes on the filters that all programs share.
//! 2. Before each start it lists the paths that the program may use, as a Landlock ruleset.
//! 3. Between fork and exec the program enters that ruleset, and adds the filter of its role.

use std::io;

use landlock::{
    ABI, Access as _, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::process::getpid;
use rustix::thread::{CapabilitySet, capabilities, set_capabilities, set_no_new_privs};

use super::syscalls::{self, Filter};
use super::{Kernel, Launch};

/// Later versions only add what the filters cover.
const NEWEST_ABI_USED: u8 = 6;

pub fn confine_launcher(kernel: Kernel) -> io::Result<()> {
    // Without this, root would get its capabilities back at the next exec.
    set_no_new_privs(true)?;
    let mut held = capabilities(None)?;
    // Root may grade what another user owns. Landlock bounds these two.
    held.permitted &= CapabilitySet::DAC_OVERRIDE | CapabilitySet::DAC_READ_SEARCH;
    held.effective &= held.permitted;
    held.inheritable = CapabilitySet::empty();
    set_capabilities(None, held)?;
    if kernel.seccomp {
        syscalls::filter_launcher().map_err(io::Error::other)?;
    }
    Ok(())
}

/// What one program is to enter. Made before the fork, since work after it counts as the program's.
pub struct Confinement {
    kernel: Kernel,
    filter: Option<Filter>,
    ruleset: Option<RulesetCreated>,
}

impl Confinement {
    pub fn prepare(kernel: Kernel, launch: &Launch) -> io::Result<Self> {
        let ruleset = (kernel.landlock_abi > 0).then(|| ruleset(kernel, launch));
        let filter = kernel.seccomp.then(|| syscalls::filter_for(launch.role));
        Ok(Self {
            kernel,
            filter: filter.transpose().map_err(io::Error::other)?,
            ruleset: ruleset.transpose().map_err(io::Error::other)?,
        })
    }

    /// Confines the calling process for good.
    pub fn enter(self) -> io::Result<()> {
        if let Some(ruleset) = self.ruleset {
            // Runtimes look up their own stack there. Only now does the name mean this process.
            let own_entry = path_beneath_rules(["/proc/self"], AccessFs::from_read(ABI::V1));
            let entered = ruleset
                .add_rules(own_entry)
                .and_then(RulesetCreated::restrict_self);
            entered.map_err(io::Error::other)?;
        }
        if let Some(filter) = &self.filter {
            filter.apply().map_err(io::Error::other)?;
            if !self.kernel.scopes_signals() {
                syscalls::filter_signals(getpid().as_raw_pid()).map_err(io::Error::other)?;
            }
        }
        Ok(())
    }
}

fn ruleset(kernel: Kernel, launch: &Launch) -> Result<RulesetCreated, RulesetError> {
    let abi = ABI::from(i32::from(kernel.landlock_abi.min(NEWEST_ABI_USED)));
    let (all, tcp) = (AccessFs::from_all(abi), AccessNet::from_all(abi));
    // By default the crate skips in silence what the kernel lacks.
    let mut ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(all)?;
    if !tcp.is_empty() {
        ruleset = ruleset.handle_access(tcp)?;
    }
    if kernel.scopes_signals() {
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }
    let access = &launch.access;
    let writable = [&launch.folder, &launch.temporary]
        .into_iter()
        .chain(&access.writable);
    let writing = all & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    ruleset
        .create()?
        .add_rules(path_beneath_rules(
            &access.readable,
            AccessFs::from_read(abi),
        ))?
        .add_rules(path_beneath_rules(&access.listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(writable, writing))?
        .add_rules(path_beneath_rules(["/dev/null"], writing))
}
