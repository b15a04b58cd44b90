//! Finding the folders where a toolchain is installed, so that the sandbox can allow reading them.
//!
//! A *prefix* is the folder that contains an installation's `bin` and `lib`, such as `/usr/local`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// If a prefix also contains unrelated files, only these entries of it are made readable. Examples
/// of such a prefix are `~/.local`, and a virtual environment that is also the working folder.
const PARTS_OF_SHARED_PREFIX: [&str; 5] = ["lib", "lib64", "libexec", "include", "pyvenv.cfg"];

/// Returns the paths needed to run `program`: the program itself and the installation that contains
/// it. If `program` is a symbolic link, the installation of its target is included too.
pub fn installation_of(program: &Path) -> Vec<PathBuf> {
    let real = program.canonicalize().ok();
    let folders = [Some(program), real.as_deref()].into_iter().flatten();
    let installations = folders.filter_map(Path::parent).flat_map(installation_around);
    let homebrew = real.iter().flat_map(|real| homebrew_paths(real));
    installations.chain(homebrew).chain([program.to_owned()]).collect()
}

/// Returns the extra paths that a Homebrew program needs: the `Cellar` folder, which has all of
/// Homebrew's packages, and the OpenSSL configuration.
fn homebrew_paths(program: &Path) -> Vec<PathBuf> {
    let cellar = program.ancestors().find(|folder| folder.ends_with("Cellar"));
    let parts = ["Cellar", "etc/openssl@3/openssl.cnf"];
    cellar.map_or(Vec::new(), |cellar| parts.map(|part| cellar.with_file_name(part)).into())
}

/// Returns the paths of the installation that the folder `bin_folder` belongs to. The result is
/// empty unless `bin_folder` is a `bin` or `shims` folder in a prefix that has libraries.
pub fn installation_around(bin_folder: &Path) -> Vec<PathBuf> {
    let is_bin_folder = bin_folder.ends_with("bin") || bin_folder.ends_with("shims");
    let Some(prefix) = bin_folder.parent().filter(|_| is_bin_folder) else {
        return Vec::new();
    };
    let parts = PARTS_OF_SHARED_PREFIX.map(|part| prefix.join(part));
    if !parts.iter().any(|part| part.is_dir()) {
        Vec::new()
    } else if is_shared(prefix) {
        parts.into()
    } else {
        vec![prefix.to_owned()]
    }
}

/// Returns the program that the `#!` line of a script names.
pub fn interpreter_of(script: &Path) -> Option<PathBuf> {
    let mut start = Vec::new();
    let file = File::open(script).ok()?;
    file.take(256).read_to_end(&mut start).ok()?;
    let line = String::from_utf8_lossy(start.strip_prefix(b"#!")?);
    Some(line.split_whitespace().next()?.into())
}

/// Tells whether `prefix` may hold files that are unrelated to one installation. That is so if it
/// is or contains the home folder, the working folder, or a folder that many programs share.
pub fn is_shared(prefix: &Path) -> bool {
    let Ok(prefix) = prefix.canonicalize() else {
        return true;
    };
    let home = std::env::home_dir();
    let shared_folders = ["/usr/local", "/opt", "."].map(PathBuf::from).into_iter();
    let folders = shared_folders.chain(home.iter().map(|home| home.join(".local")));
    let mut folders = folders.chain(home.clone()).flat_map(|folder| folder.canonicalize());
    folders.any(|folder| folder.starts_with(&prefix))
}
