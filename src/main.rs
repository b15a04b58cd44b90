fn main() -> std::process::ExitCode {
    baem::run()
}
