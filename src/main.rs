//! The `baem` binary, which only calls the library's command line.

fn main() -> std::process::ExitCode {
    baem::run()
}
