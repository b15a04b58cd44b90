//! Putting a program into the Landlock and seccomp sandbox. This code runs in the *launcher*, the
//! helper process that starts programs for baem. Each step only drops rights, so none needs root.
//!
//! 1. The launcher gives up its capabilities, and installs the filters that all programs share.
//! 2. Before each start it lists the paths that the program may use, as a Landlock ruleset.
//! 3. Before its exec the program enters that ruleset, and adds the filter of its role.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use landlock::{
    ABI, Access as _, AccessFs, AccessNet, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd,
    Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError, Scope,
    path_beneath_rules,
};
use rustix::process::getpid;
use rustix::thread::{CapabilitySet, capabilities, set_capabilities, set_no_new_privs};

use super::syscalls::{self, Filter};
use crate::judge::system::{Kernel, Launch, Role};

/// The newest Landlock ABI that baem uses. Later versions only add restrictions that the seccomp
/// filters already enforce.
const NEWEST_ABI_USED: u8 = 6;
/// Readable paths are kept open between runs, to save reopening them for each Landlock ruleset. At
/// most this many are kept open.
const MAX_KEPT_OPEN: usize = 48;

/// Drops the launcher's capabilities, and installs the filters that all its programs inherit.
fn confine_launcher(kernel: Kernel) -> io::Result<()> {
    // Set `no_new_privs`, or root would get its capabilities back at the next exec.
    set_no_new_privs(true)?;
    let mut capability_sets = capabilities(None)?;

    // Keep these two capabilities, so that root can grade files that another user owns. They do not
    // bypass Landlock.
    capability_sets.permitted &= CapabilitySet::DAC_OVERRIDE | CapabilitySet::DAC_READ_SEARCH;
    capability_sets.effective &= capability_sets.permitted;
    capability_sets.inheritable = CapabilitySet::empty();
    set_capabilities(None, capability_sets)?;
    if kernel.seccomp {
        syscalls::filter_launcher().map_err(io::Error::other)?;
    }
    Ok(())
}

/// Prepares the sandbox for each program that a launcher starts. It caches the open paths and the
/// seccomp filter, since consecutive runs usually need the same ones.
pub struct Confiner {
    kernel: Kernel,
    /// The readable paths of the most recent program.
    readable: Vec<OsString>,
    /// Open descriptors for the first `MAX_KEPT_OPEN` paths of `readable`, each with the rights
    /// that apply to its file type. An entry is `None` if the path could not be opened.
    opened: Vec<Option<(PathFd, BitFlags<AccessFs>)>>,
    /// The role of the most recent program, and the filter that was compiled for that role.
    filter: Option<(Role, Filter)>,
}

/// The sandbox for one program. It is prepared before the spawn, since work in the child counts as
/// the program's CPU time.
pub struct Confinement<'a> {
    kernel: Kernel,
    filter: Option<&'a Filter>,
    ruleset: Option<RulesetCreated>,
}

impl Confiner {
    /// Creates a `Confiner`, and applies the shared restrictions to the calling launcher.
    pub fn new(kernel: Kernel) -> io::Result<Self> {
        confine_launcher(kernel)?;
        Ok(Self { kernel, readable: Vec::new(), opened: Vec::new(), filter: None })
    }

    /// Tells whether the sandbox filters system calls with seccomp.
    pub fn uses_seccomp(&self) -> bool {
        self.kernel.seccomp
    }

    /// Prepares the sandbox for one program.
    pub fn prepare(&mut self, launch: &Launch) -> io::Result<Confinement<'_>> {
        let ruleset = (self.kernel.landlock_abi > 0).then(|| self.ruleset(launch));
        if self.kernel.seccomp && self.filter.as_ref().is_none_or(|(role, _)| *role != launch.role)
        {
            let filter = syscalls::filter_for(launch.role).map_err(io::Error::other)?;
            self.filter = Some((launch.role, filter));
        }

        Ok(Confinement {
            kernel: self.kernel,
            filter: self.filter.as_ref().map(|(_, filter)| filter),
            ruleset: ruleset.transpose().map_err(io::Error::other)?,
        })
    }

    /// Builds the Landlock rules for the paths that `launch` may use.
    fn ruleset(&mut self, launch: &Launch) -> Result<RulesetCreated, RulesetError> {
        let abi = ABI::from(i32::from(self.kernel.landlock_abi.min(NEWEST_ABI_USED)));
        let all = AccessFs::from_all(abi);
        let tcp = AccessNet::from_all(abi);

        // Make missing kernel features an error. By default the `landlock` crate silently skips
        // them.
        let mut ruleset = Ruleset::default()
            .set_compatibility(CompatLevel::HardRequirement)
            .handle_access(all)?;
        // Landlock denies each handled kind of access unless a rule allows it. No rule allows TCP.
        if !tcp.is_empty() {
            ruleset = ruleset.handle_access(tcp)?;
        }

        if self.kernel.scopes_signals() {
            ruleset = ruleset.scope(Scope::from_all(abi))?;
        }

        let access = &launch.access;
        let reading = AccessFs::from_read(abi);
        if self.readable != access.readable {
            self.readable.clone_from(&access.readable);
            let open = |path: &OsString| {
                let rights = if Path::new(path).is_dir() {
                    reading
                } else {
                    reading & AccessFs::from_file(abi)
                };
                Some((PathFd::new(path).ok()?, rights))
            };
            self.opened.clear();
            self.opened.extend(self.readable.iter().take(MAX_KEPT_OPEN).map(open));
        }

        let opened = self.opened.iter().flatten();
        let opened =
            opened.map(|(path, rights)| Ok::<_, RulesetError>(PathBeneath::new(path, *rights)));
        let temporary = Some(&launch.temporary).filter(|folder| **folder != launch.folder);
        let writable = access.writable.iter().chain([&launch.folder]).chain(temporary);
        // Writable folders get every right except that of creating device files.
        let writing = all & !(AccessFs::MakeChar | AccessFs::MakeBlock);
        ruleset
            .create()?
            .add_rules(opened)?
            .add_rules(path_beneath_rules(&self.readable[self.opened.len()..], reading))?
            .add_rules(path_beneath_rules(&access.listable, AccessFs::ReadDir))?
            .add_rules(path_beneath_rules(writable, writing))?
            .add_rules(path_beneath_rules(["/dev/null"], writing))
    }
}

impl Confinement<'_> {
    /// Confines the calling process permanently.
    pub fn enter(&self) -> io::Result<()> {
        if let Some(ruleset) = &self.ruleset {
            // Runtimes read `/proc/self` to find their stack. The rule must be added here in the
            // child, where `/proc/self` refers to the right process.
            let proc_self_rules = path_beneath_rules(["/proc/self"], AccessFs::from_read(ABI::V1));
            let entered = ruleset
                .try_clone()?
                .add_rules(proc_self_rules)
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
